import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import { z } from 'zod';
import type { CompanionApi } from '../../shared/companion';
import { PlainError } from '../../shared/errors';
import { answerSchema } from '../../shared/session';
import { HttpRefusal } from '../mcp/http-refusal';
import type { Session } from '../session/session';
import { Access } from './access';
import { Controls, resume } from './controls';
import { Rates, Unpaired } from './limits';
import { Pairing } from './pairing';
import { signingOptions } from './passkeys';
import { Push } from './push';
import { Probes } from './reach';
import { hashOf } from './secrets';
import { type Sources, StateFeed } from './state';
import { type CompanionStore, type PairedDevice, type Site, subscriptionSchema } from './store';

export interface ApiRequest {
  name: string;
  token: string;
  /** The body as JSON, or nothing if it is not JSON. */
  read(): Promise<unknown>;
  /** Says that the request is from a paired device. */
  onPaired(): void;
  closed: AbortSignal;
}

type OpenCall = 'beginPairing' | 'pair' | 'beginSignIn' | 'signIn';
type Calls<Name extends keyof CompanionApi, Rest extends unknown[]> = {
  [N in Name]: (input: unknown, ...rest: Rest) => ReturnType<CompanionApi[N]> | Promise<ReturnType<CompanionApi[N]>>;
};

const id = z.string().max(200);
const base64url = z.base64url().max(4096);
const credential = { id: base64url, rawId: base64url, type: z.literal('public-key') };
/** Only what is checked is kept, since a signature goes into the record. */
const signature = z
  .object({
    ...credential,
    response: z.object({ clientDataJSON: base64url, authenticatorData: base64url, signature: base64url }),
  })
  .transform((signed): AuthenticationResponseJSON => ({ ...signed, clientExtensionResults: {} }));
const passkey = z
  .object({ ...credential, response: z.object({ clientDataJSON: base64url, attestationObject: base64url }) })
  .transform((made): RegistrationResponseJSON => ({ ...made, clientExtensionResults: {} }));

function checked<Shape extends z.ZodRawShape, Rest extends unknown[], Result>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, ...rest: Rest) => Result,
): (input: unknown, ...rest: Rest) => Result {
  const schema = z.object(shape);
  return (input, ...rest) => run(schema.parse(input), ...rest);
}

function named<Call>(calls: Record<string, Call>, name: string): Call | undefined {
  return Object.hasOwn(calls, name) ? calls[name] : undefined;
}

/** The calls of `CompanionApi`, and who may make each. */
export class Api {
  readonly pairing: Pairing;
  readonly access: Access;
  readonly probes = new Probes();

  readonly #rates = new Rates();
  readonly #push: Push;
  readonly #feed: StateFeed;
  readonly #open: Calls<OpenCall, []>;
  readonly #paired: Calls<Exclude<keyof CompanionApi, OpenCall>, [PairedDevice, AbortSignal]>;

  constructor(site: Site, store: CompanionStore, sources: Sources) {
    const { supervisor } = sources;
    this.pairing = new Pairing(site, store, this.#rates);
    this.access = new Access(site, store, this.#rates);
    this.#push = new Push(site.origin, store, this.access, () => supervisor.overview().cards);
    this.#feed = new StateFeed(sources, this.access, this.#push.publicKey);
    const controls = new Controls(supervisor, this.access);
    const control = (run: (session: Session, name: string) => unknown): Calls<'stop', [PairedDevice]>['stop'] =>
      checked({ session: id }, async ({ session }, { name }: PairedDevice) => {
        await run(supervisor.session(session), name);
        return {};
      });
    this.#open = {
      beginPairing: checked({ link: id, name: z.string() }, ({ link, name }) => this.pairing.begin(link, name)),
      pair: checked({ link: id, passkey }, (input) => this.pairing.finish(input.link, input.passkey)),
      beginSignIn: () => this.access.beginSignIn(),
      signIn: checked({ signature }, async (input) => ({ token: await this.access.signIn(input.signature) })),
    };
    this.#paired = {
      state: checked({ after: id.optional() }, ({ after }, device, closed) => this.#feed.next(device, after, closed)),
      picture: checked({ card: id }, ({ card }) => ({ jpeg: supervisor.cardPicture(card)?.toString('base64') })),
      beginAnswer: checked({ card: id, answer: answerSchema }, ({ card, answer }, device: PairedDevice) =>
        signingOptions(site.origin, controls.challenge(device, card, answer), device),
      ),
      answer: checked(
        { card: id, answer: answerSchema, signature: signature.optional() },
        (input, device: PairedDevice) => controls.answer(device, input.card, input.answer, input.signature),
      ),
      pause: control((session, name) => session.pause(name)),
      resume: control(resume),
      stop: control((session, name) => session.stop(undefined, name)),
      subscribe: checked({ subscription: subscriptionSchema.optional() }, ({ subscription }, device: PairedDevice) => {
        store.changeDevice(device.id, { subscription });
        return {};
      }),
    };
  }

  changed(): void {
    this.#feed.changed();
    this.#push.followCards();
  }

  close(): void {
    this.pairing.cancel();
    this.#push.close();
  }

  async call(request: ApiRequest): Promise<object> {
    const open = named(this.#open, request.name);
    try {
      const proof = this.probes.proofFor(request.token);
      if (proof) return { proof };
      return await (open ? open(await request.read()) : this.#callPaired(request));
    } catch (error) {
      const isMalformed = error instanceof z.ZodError;
      if (isMalformed && !open)
        throw new PlainError(`The request is not valid, at ${error.issues[0]?.path.join('.') || 'its top'}.`);
      if (!isMalformed && !(error instanceof Unpaired)) throw error;
      this.#rates.count('unpaired');
      throw new Unpaired();
    }
  }

  async #callPaired({ name, token, read, onPaired, closed }: ApiRequest): Promise<object> {
    const tokenHash = hashOf(token);
    if (this.pairing.awaitsConfirmation(tokenHash))
      throw new HttpRefusal(403, 'Confirm this device in the Chaperone window.');
    const device = this.access.byToken(tokenHash);
    this.#rates.count(device.id);
    onPaired();
    const call = named(this.#paired, name);
    if (!call) throw new HttpRefusal(404, 'There is no such call. Reload the page.');
    return call(await read(), this.access.current(device), closed);
  }
}
