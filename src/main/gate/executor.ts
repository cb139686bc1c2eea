import type { App } from '../../shared/device';
import { messageOf, Refusal } from '../../shared/errors';
import { type Capability, type Device, DeviceError, DoubtError, type Input, type LogEntry } from '../devices/device';
import type { Observation } from '../observe/observer';
import { readableToasts } from '../observe/toasts';
import { type Action, type ActionOf, targetOf } from '../policy/action';
import { sourceOn } from '../policy/privacy/provenance';
import { quote } from '../screen/wording';
import type { CallContext } from './context';
import { actionInReply } from './describe';
import { cannot, resultOfError } from './failure';
import type { Judgement } from './judge';
import type { Lease } from './lease';
import { checkOutcome } from './outcome';
import { joinLines, type Result } from './result';
import type { ScreenRecording } from './screen-recording';
import { type Keyboard, typeInto } from './typing';

/** What an action that reads has found. `observation` is the screen that it was judged on. */
export interface Findings {
  observation: Observation;
  apps?: App[];
  clipboard?: string;
  logs?: LogEntry[];
}

export interface Execution {
  action: Action;
  result: Result;
  findings: Findings;
  /** False only if it is certain that nothing reached the phone. */
  mayHaveActed: boolean;
}

/** Runs a judged action, and reads the screen once that has settled. `asked` says whether a card approved it. */
export type Execute = (context: CallContext, lease: Lease, judgement: Judgement, asked: boolean) => Promise<Execution>;

export function executorFor(device: Device, recording: ScreenRecording): Execute {
  return (context, lease, judgement, asked) =>
    new Executor(device, recording, context, lease).execute(judgement, asked);
}

/** The only code that changes a device for an agent. It is given the action that was judged, and nothing else to run. */
class Executor implements Keyboard {
  readonly #device: Device;
  readonly #recording: ScreenRecording;
  readonly #context: CallContext;
  readonly #lease: Lease;
  #changes = 0;
  #settled = true;

  constructor(device: Device, recording: ScreenRecording, context: CallContext, lease: Lease) {
    this.#device = device;
    this.#recording = recording;
    this.#context = context;
    this.#lease = lease;
  }

  async execute(judgement: Judgement, asked: boolean): Promise<Execution> {
    const { action, observation } = judgement;
    const findings: Findings = { observation };
    let result: Result = { status: 'done', message: '' };
    // Those that showed before it are not this action's.
    this.#device.takeToasts?.();
    try {
      result = { ...result, ...(await this.#perform(judgement, asked, findings)) };
    } catch (error) {
      result = resultOfError(error);
      result.message = joinLines(this.#changes > 0 && 'Only part of this was done.', result.message);
    }
    const needsLook = this.#changes > 0 && mayChangeScreen(action) && !result.after && result.status !== 'unknown';
    if (needsLook) result = await this.#withScreenAfter(result);
    const mayHaveActed = this.#changes > 0 || result.status === 'unknown';
    if (mayHaveActed) result = this.#withAccount(result, judgement);
    return { action, findings, result, mayHaveActed };
  }

  send(input: Input): Promise<undefined> {
    return this.#change((signal) => this.#device.input(input, signal));
  }

  async look(depth: 'fresh' | 'reread' = 'fresh'): Promise<Observation> {
    const { observer, stopped } = this.#context;
    if (!this.#settled) await this.#device.settle(stopped);
    this.#settled = true;
    return this.#lease.observe(observer, depth, stopped);
  }

  async #perform(judgement: Judgement, asked: boolean, findings: Findings): Promise<Partial<Result> | undefined> {
    const { action, observation, verdict } = judgement;
    const device = this.#device;
    switch (action.kind) {
      case 'look':
        // The look has been allowed or approved, so the screen is no longer hidden from this call.
        findings.observation = { ...observation, hidden: undefined };
        return;
      case 'list-apps':
        findings.apps = await this.#read((signal) => device.apps(signal));
        return;
      case 'read-clipboard':
        findings.clipboard = await this.#read((signal) => this.#part('clipboard').read(signal));
        return;
      case 'read-logs': {
        const { of: kind, app, level, limit } = action;
        findings.logs = await this.#read((signal) => this.#part('logs').read({ kind, app, level, limit }, signal));
        return;
      }
      case 'tap':
        return this.send({ kind: 'tap', point: action.target.point, count: action.count, holdMs: action.holdMs });
      case 'swipe': {
        const { target, to, holdMs, moveMs, pinch } = action;
        const finger = { from: target.point, to };
        if (!pinch) return this.send({ kind: 'swipe', ...finger, holdMs, moveMs });
        return this.send({ kind: 'pinch', fingers: [finger, { from: pinch.target.point, to: pinch.to }] });
      }
      case 'press':
        return this.send({ kind: 'key', key: action.key });
      case 'type':
        return typeInto(this, this.#context, action, observation, asked && verdict.effect === 'consequential');
      case 'launch-app':
        if (action.fresh) await this.#change((signal) => device.stopApp(action.app, signal));
        await this.#change((signal) => device.launchApp(action.app, action.locale, signal, action.arguments));
        this.#context.launched.add(action.app);
        return;
      case 'stop-app':
        return this.#change((signal) => this.#stop(action, signal));
      case 'open-url':
        return this.#change((signal) => device.openUrl(action.url, signal, action.pinned ? action.handler : undefined));
      case 'write-clipboard':
        return this.#change((signal) => this.#part('clipboard').write(action.text, signal));
      case 'record-screen':
        return this.#change((signal) =>
          this.#recording.start(this.#part('recorder'), action.limits, this.#context.observer, observation, signal),
        );
      case 'set-device':
        return this.#change((signal) => this.#part('settings').change(action.settings, signal));
      case 'fingerprint':
        return this.#change((signal) => this.#part('fingerprint').touch(action.matches, signal));
      case 'add-file':
        return this.#change((signal) => this.#part('files').add(action.file, signal));
      case 'manage-app':
        return this.#change((signal) => this.#manage(action, signal));
      default:
        return action satisfies never;
    }
  }

  #stop({ app, kill }: ActionOf<'stop-app'>, signal: AbortSignal): Promise<void> {
    if (!kill) return this.#device.stopApp(app, signal);
    if (!this.#device.killApp) throw new DeviceError('This device can only force an app to stop.');
    return this.#device.killApp(app, signal);
  }

  #manage(managing: ActionOf<'manage-app'>, signal: AbortSignal): Promise<void> {
    const packages = this.#part('packages');
    switch (managing.action) {
      case 'install':
        return packages.install(managing.files, signal);
      case 'uninstall':
        return packages.uninstall(managing.app, signal);
      case 'clear_data':
        return packages.clearData(managing.app, signal);
      case 'grant':
      case 'revoke':
        return packages.setPermission(managing.app, managing.permission ?? '', managing.action === 'grant', signal);
    }
  }

  /** Tried once. Unless the driver says that nothing reached the phone, an error makes the result `unknown`. */
  async #change(change: (signal: AbortSignal) => Promise<void>): Promise<undefined> {
    const { ticket, observer, stopped } = this.#context;
    ticket.signal.throwIfAborted();
    this.#lease.check();
    if (!ticket.attended) throw new Refusal('failed', 'The step was interrupted. Take a snapshot before going on.');
    ticket.touch();
    observer.forget();
    this.#settled = false;
    try {
      await change(stopped);
      this.#changes++;
    } catch (error) {
      throw error instanceof DeviceError || error instanceof Refusal ? error : new DoubtError(messageOf(error));
    }
  }

  #read<T>(read: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.#lease.read(() => read(this.#context.ticket.signal));
  }

  #part<Name extends Capability>(name: Name): NonNullable<Device[Name]> {
    const part = this.#device[name];
    if (!part) throw cannot(name, this.#device);
    return part;
  }

  /** Adds what was acted on, and what came of it that the screen afterwards does not show. */
  #withAccount(result: Result, { action, description, observation: before }: Judgement): Result {
    const { filter, provenance, device } = this.#context;
    const { after, status } = result;
    const toasts = after ? readableToasts(this.#device.takeToasts?.() ?? [], [before, after], filter) : [];
    if (!before.hidden)
      provenance.saw(sourceOn(before.screen, device), [...(targetOf(action)?.element?.labels ?? []), ...toasts]);
    return {
      ...result,
      ...(after && status === 'done' && checkOutcome(action, before, after)),
      action: actionInReply(action, description, before.hidden !== undefined),
      quoted: joinLines(result.quoted, ...toasts.map((text) => `Toast: ${quote(text)}`)),
    };
  }

  async #withScreenAfter(result: Result): Promise<Result> {
    try {
      return { ...result, after: await this.look() };
    } catch (error) {
      const { message, quoted } = resultOfError(error);
      const note = 'The screen could not be read afterwards. Take a snapshot.';
      return {
        ...result,
        message: joinLines(result.message, note),
        quoted: joinLines(result.quoted, quoted ?? message),
      };
    }
  }
}

function mayChangeScreen(action: Action): boolean {
  if (action.kind === 'set-device') return (action.settings.orientation ?? action.settings.darkMode) !== undefined;
  if (action.kind === 'manage-app') return action.action !== 'install';
  return action.kind !== 'write-clipboard' && action.kind !== 'record-screen' && action.kind !== 'add-file';
}
