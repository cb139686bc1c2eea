import { EventEmitter } from 'node:events';
import { z } from 'zod';
import { messageOf } from '../../../../shared/errors';
import { NEVER_ABORTS } from '../../../system/never';
import { Queue } from '../../../system/queue';
import { anyOf, pause } from '../../deadline';
import { DeviceError, DoubtError } from '../../device';
import { SPRINGBOARD } from '../bundles';
import type { Endpoint } from './endpoint';
import { type PhoneFacts, readFacts } from './facts';
import { type Request, send, Unreachable, WdaFailure } from './http';

/** Whose tree and coordinates a call in the session is about: the app in front's, or SpringBoard's. */
export type Subject = 'app' | 'system';

export interface Call extends Partial<Request> {
  path: string;
  /** A call with no subject is made outside the session, and is always about the app in front. */
  subject?: Subject;
}

export interface Change extends Call {
  /** Keeps WebDriverAgent's words, which may repeat the request, out of the error. */
  secret?: boolean;
  /** Any failure that it reports means that nothing changed. */
  atomic?: boolean;
}

const SECONDS = 15;
const RETRY_MS = 1000;
/** WebDriverAgent gives these before it touches the phone. */
const REFUSALS = [
  'invalid argument',
  'unknown command',
  'unsupported operation',
  'no such element',
  'stale element reference',
  'invalid session id',
];
const ABSENCES = ['unknown command', 'no such element'];
const UNREACHABLE =
  'WebDriverAgent cannot be reached. Check the cable, and that it is still running. The session goes on when it is back.';
const STRANGER =
  'Another phone answers at this address, or WebDriverAgent was installed anew. Start a new session to use it.';

const SETTINGS = {
  waitForIdleTimeout: 2,
  animationCoolOffTimeout: 1,
  snapshotMaxDepth: 62,
  shouldUseCompactResponses: false,
  elementResponseAttributes: 'type,rect',
  mjpegScalingFactor: 50,
  mjpegFixOrientation: true,
};

const sessionSchema = z.object({ sessionId: z.string().regex(/^[\w-]+$/) });

/** One WebDriverAgent. It serves one request at a time and cancels none, so calls queue here, where they can be cancelled. */
export class Wda {
  readonly events = new EventEmitter<{ change: [] }>();
  /** Why the phone cannot be used at the moment. */
  problem: string | undefined;

  readonly #queue = new Queue(DeviceError);
  readonly #lifetime: AbortSignal;
  #session: { id: string; subject?: Subject } | undefined;

  constructor(
    readonly endpoint: Endpoint,
    readonly facts: PhoneFacts,
    lifetime: AbortSignal,
  ) {
    this.#lifetime = lifetime;
  }

  /** A schema that takes `undefined` gets it for a missing element, and for a route that this version lacks. */
  async read<T>(call: Call, schema: z.ZodType<T>, signal: AbortSignal): Promise<T> {
    const value = await this.#run({ method: 'GET', ...call }, signal).catch((error) => {
      if (error instanceof WdaFailure && ABSENCES.includes(error.code) && schema.safeParse(undefined).success) return;
      throw error instanceof DeviceError ? error : failed(error);
    });
    const reply = schema.safeParse(value);
    if (reply.success) return reply.data;
    throw new DeviceError(`WebDriverAgent's reply to ${call.path} is not what it should be.`);
  }

  async change({ secret, atomic, ...call }: Change, signal: AbortSignal): Promise<void> {
    try {
      await this.#run({ subject: 'app', ...call }, signal);
    } catch (error) {
      if (error instanceof DeviceError) throw error;
      const reported = error instanceof WdaFailure;
      const { message } = failed(reported && secret ? error.code : error);
      throw reported && (atomic || REFUSALS.includes(error.code)) ? new DeviceError(message) : new DoubtError(message);
    }
  }

  /** Ends the session. WebDriverAgent itself is the person's, and goes on running. */
  async close(): Promise<void> {
    if (!this.#session || this.problem) return;
    const request: Request = { method: 'DELETE', path: `/session/${this.#session.id}`, seconds: 1.5 };
    await send(this.endpoint, request, NEVER_ABORTS).catch(() => {});
  }

  async #run(call: Call, abort: AbortSignal): Promise<unknown> {
    using either = anyOf(abort, this.#lifetime);
    const { signal } = either;
    return await this.#queue.run(async () => {
      if (this.problem) throw new DeviceError(this.problem);
      try {
        return await this.#attempt(call, signal);
      } catch (error) {
        // The session is looked up before anything runs, so this is the one failure that is safe to try again.
        if (!isExpiry(error)) throw error;
        this.#session = undefined;
        return this.#attempt(call, signal);
      }
    }, signal);
  }

  async #attempt({ subject, ...call }: Call, signal: AbortSignal): Promise<unknown> {
    const session = subject
      ? await this.#sessionAbout(subject, signal).catch((error) => {
          throw isExpiry(error) || error instanceof DeviceError ? error : failed(error);
        })
      : '';
    return this.#send({ ...call, path: session + call.path }, signal);
  }

  async #sessionAbout(subject: Subject, signal: AbortSignal): Promise<string> {
    this.#session ??= await this.#newSession(signal);
    const session = this.#session;
    const path = `/session/${session.id}`;
    if (session.subject === subject) return path;
    // respectSystemAlerts works only in a session that launched an app, so SpringBoard is named outright.
    const settings = { ...SETTINGS, defaultActiveApplication: subject === 'system' ? SPRINGBOARD : 'auto' };
    session.subject = undefined;
    await this.#send({ path: `${path}/appium/settings`, body: { settings } }, signal);
    session.subject = subject;
    return path;
  }

  async #newSession(signal: AbortSignal): Promise<{ id: string }> {
    if (!(await this.#isSamePhone(signal))) throw this.#lose(STRANGER);
    const body = { capabilities: { alwaysMatch: {}, firstMatch: [{}] } };
    const { data } = sessionSchema.safeParse(await this.#send({ path: '/session', body }, signal));
    if (!data) throw new DeviceError('WebDriverAgent started no session.');
    return { id: data.sessionId };
  }

  async #isSamePhone(signal: AbortSignal): Promise<boolean> {
    const { identity } = await this.#reaching(readFacts(this.endpoint, SECONDS, signal), signal);
    return identity === this.facts.identity;
  }

  #send({ method = 'POST', seconds = SECONDS, path, body }: Call, signal: AbortSignal): Promise<unknown> {
    return this.#reaching(send(this.endpoint, { method, path, body, seconds }, signal), signal);
  }

  async #reaching<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      throw signal.aborted ? new DeviceError('The call was cancelled.') : this.#lose(UNREACHABLE);
    }
  }

  #lose(problem: string): DeviceError {
    const wasConnected = !this.problem;
    this.#setProblem(problem);
    if (wasConnected) void this.#awaitReturn();
    return new DeviceError(problem);
  }

  async #awaitReturn(): Promise<void> {
    while (this.problem && !this.#lifetime.aborted) {
      await pause(RETRY_MS, this.#lifetime);
      const same = await this.#isSamePhone(this.#lifetime).catch(() => undefined);
      if (same !== undefined) this.#setProblem(same ? undefined : STRANGER);
    }
  }

  #setProblem(problem: string | undefined): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.events.emit('change');
  }
}

function isExpiry(error: unknown): boolean {
  return error instanceof WdaFailure && error.code === 'invalid session id';
}

function failed(cause: unknown): DeviceError {
  return new DeviceError(`The request to WebDriverAgent failed (${messageOf(cause)}).`);
}
