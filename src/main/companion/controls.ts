import type { AuthenticationResponseJSON } from '@simplewebauthn/server';
import { needsPasskey } from '../../shared/companion';
import { PlainError } from '../../shared/errors';
import type { Approver } from '../../shared/record';
import type { Answer, Card } from '../../shared/session';
import { checkAnswer } from '../approvals/answers';
import { HttpRefusal } from '../mcp/http-refusal';
import type { Session } from '../session/session';
import type { Supervisor } from '../session/supervisor';
import type { Access } from './access';
import type { PairedDevice } from './store';

const LATE = 'Your last answer came too late: that card was already answered or withdrawn.';
const IN_USE = 'Someone has taken the phone at the computer. It can be handed back only there.';

/** What a paired device may do to a session. It is less than the window may. */
export class Controls {
  readonly #supervisor: Supervisor;
  readonly #access: Access;

  constructor(supervisor: Supervisor, access: Access) {
    this.#supervisor = supervisor;
    this.#access = access;
  }

  challenge(device: PairedDevice, cardId: string, answer: Answer): Uint8Array {
    this.#cardFor(cardId, answer);
    return this.#supervisor.challenge(cardId, answer, device.name);
  }

  async answer(
    device: PairedDevice,
    cardId: string,
    answer: Answer,
    signature?: AuthenticationResponseJSON,
  ): Promise<{ agentAway: boolean }> {
    const approver: Approver = { name: device.name };
    if (signature) {
      const expected = Buffer.from(this.challenge(device, cardId, answer)).toString('base64url');
      if (!(await this.#access.verify(device, signature, (signed) => signed === expected)))
        throw new PlainError('The passkey did not sign this answer to this card. Try again.');
      approver.passkey = { publicKey: device.passkey.publicKey, origin: device.origin, response: signature };
    }
    this.#access.current(device);
    const card = this.#cardFor(cardId, answer);
    if (!signature && needsPasskey(card, answer)) throw new PlainError('This answer needs your passkey.');
    if (!this.#supervisor.answer(cardId, answer, approver)) throw new HttpRefusal(409, LATE);
    return { agentAway: card.idleSince !== undefined };
  }

  #cardFor(cardId: string, answer: Answer): Card {
    const card = this.#supervisor.overview().cards.find(({ id, state }) => id === cardId && state === 'waiting');
    if (!card) throw new HttpRefusal(409, LATE);
    if ('remember' in answer && answer.remember) throw new PlainError('Rules can be saved only in the window.');
    checkAnswer(card, answer);
    if (card.kind === 'help' && this.#supervisor.session(card.session).takenAtDesk) throw new HttpRefusal(409, IN_USE);
    return card;
  }
}

/** Lifts a pause, and no other hold. `name` is the device's. */
export function resume(session: Session, name: string): void {
  const { hold } = session.view();
  if (hold === 'takeover')
    throw new HttpRefusal(409, 'A person has the phone. Hand it back on its card, or in the window.');
  if (hold === 'paused' || hold === 'denials') session.handBack(undefined, name);
}
