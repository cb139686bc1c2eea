import type { RecordedApprover } from '../../../shared/approver';
import { needsPasskey } from '../../../shared/companion';
import type { Ruling } from '../../../shared/record';
import type { Answer } from '../../../shared/session';
import type { PasskeyCount, Verification } from '../../../shared/timeline';
import { challengeOf, subjectDigest } from '../../system/challenge';
import { type Content, canonical, type Link, type Metadata, sha256 } from '../chain/event';
import { ChainProblem } from './chain-check';

type Passkey = NonNullable<RecordedApprover['passkey']>;

interface Event {
  link: Link;
  hash: string;
  /** Nothing where it was erased or withheld. */
  content(): Content | undefined;
}

type IntentEvent = Event & { meta: Extract<Metadata, { kind: 'intent' }> };

export interface Signature {
  link: Link;
  name: string;
  passkey: Passkey;
  challenge: string;
  approves: boolean;
}

function fail({ chain, seq }: Link, what: string): never {
  throw new ChainProblem(chain, seq, what);
}

/**
 * Checks the answers that came from paired devices. A good signature shows that the holder of that key, verified by
 * their device, gave that answer under that name to that intent. That the key is theirs is the word of the record's
 * signer, who could also record an answer as given in the window.
 */
export class AnswerCheck {
  /** The intents of the chain in hand that could still be answered, by `seq`. */
  readonly #open = new Map<number | undefined, IntentEvent>();
  /** The intents whose text was corrected, by the approver who signed for it. */
  readonly #corrected = new Map<string, IntentEvent>();
  readonly #signatures = new Map<string, Signature>();

  /** Takes each event of a chain in order. Throws a ChainProblem at all that is wrong but a signature itself. */
  next(link: Link, hash: string, content: Event['content']): void {
    const { meta } = link;
    if (meta.kind === 'start') {
      this.#open.clear();
      this.#corrected.clear();
    }
    if (meta.kind === 'intent') this.#open.set(link.seq, { link, hash, content, meta });
    // The end of a session can write an outcome just ahead of a denial.
    if (meta.kind === 'outcome' && this.#open.get(link.step)?.meta.decision !== 'ask') this.#open.delete(link.step);
    if ((meta.kind !== 'ruling' && meta.kind !== 'happening') || !meta.approver) return;
    const intent = meta.kind === 'ruling' ? (this.#open.get(link.step) ?? fail(link, 'answers no action')) : undefined;
    this.#answer({ link, hash, content }, meta.choice ?? 'approve', meta.approver, intent);
  }

  signaturesOf(chain: string): Signature[] {
    return [...this.#signatures.values().filter(({ link }) => link.chain === chain)];
  }

  /** Takes those of a chain that is not read again. */
  addSignatures(signatures: Signature[]): void {
    for (const signature of signatures) this.#signatures.set(signature.challenge, signature);
  }

  /** Checks the signatures of all the chains so far, and counts the approvals among them, if any. */
  async finish(): Promise<PasskeyCount[] | undefined> {
    const signatures = [...this.#signatures.values()];
    for (const signature of signatures)
      if (!(await holds(signature))) fail(signature.link, 'has a passkey signature that is not for this answer');
    const approvals = signatures.filter(({ approves }) => approves);
    if (approvals.length === 0) return undefined;
    const byKey = Map.groupBy(approvals, ({ name, passkey }) => passkey.publicKey + name);
    return [...byKey.values()].map((group) => {
      const { name, passkey } = group[0] as Signature;
      return { name, key: sha256(Buffer.from(passkey.publicKey, 'base64url')), approvals: group.length };
    });
  }

  #answer(event: Event, choice: Ruling['choice'], approver: RecordedApprover, intent?: IntentEvent): void {
    const { link } = event;
    const { name, terms, passkey } = approver;
    if (!passkey) {
      const kind = intent ? (intent.meta.asks ?? 'action') : 'app';
      const card = { kind, effect: intent?.meta.effect ?? 'consequential' };
      if (choice === 'correct' || needsPasskey(card, { choice, ...terms } as Answer))
        fail(link, 'is an answer from a paired device that needs a passkey, and has none');
    } else if (intent && choice === 'approve' && passkey.subject) {
      this.#carriedOver(event, approver, intent);
    } else {
      const { card, subject } = passkey;
      const statement = { session: link.chain, intent: intent?.hash, choice, name, terms, card, subject };
      const challenge = challengeOf(statement).toString('base64url');
      if (this.#signatures.has(challenge)) fail(link, 'repeats a passkey signature');
      if (!intent) checkSubject(event, subject, event.content()?.app);
      if (intent && choice === 'correct') this.#corrected.set(canonical(approver), intent);
      const approves = choice === 'approve' || choice === 'correct';
      this.#signatures.set(challenge, { link, name, passkey, challenge, approves });
    }
  }

  /** A corrected text is a step of its own, which the signature on the correction covers once. */
  #carriedOver(event: Event, approver: RecordedApprover, intent: IntentEvent): void {
    const first = this.#corrected.get(canonical(approver));
    this.#corrected.delete(canonical(approver));
    const [before, now] = [first?.content(), intent.content()];
    const isSamePlace = !before || !now || (before.app === now.app && before.target?.id === now.target?.id);
    if (first?.meta.tool !== intent.meta.tool || first.meta.agent !== intent.meta.agent || !isSamePlace)
      fail(event.link, 'has a passkey signature that was made for another action');
    if (now) checkSubject(event, approver.passkey?.subject, now.arguments?.text);
  }
}

/** The salt goes when the content does, and the subject can then no longer be told. */
function checkSubject({ link, content }: Event, signed: string | undefined, text: unknown): void {
  const kept = content();
  if (!kept && link.digests.content) return;
  if (typeof text !== 'string' || subjectDigest(kept?.salt ?? '', text) !== signed)
    fail(link, 'has a passkey signature that was made for another text or app');
}

async function holds({ passkey, challenge }: Signature): Promise<boolean> {
  // It is slow to load, and most records have no passkey.
  const { verifyAuthenticationResponse } = await import('@simplewebauthn/server');
  const { publicKey, origin, authenticatorData, clientDataJSON, signature } = passkey;
  // A credential's id is not signed, so the record does not keep it.
  const id = 'AA';
  const response = { authenticatorData, clientDataJSON, signature };
  return verifyAuthenticationResponse({
    response: { id, rawId: id, type: 'public-key', clientExtensionResults: {}, response },
    expectedChallenge: challenge,
    expectedOrigin: origin,
    expectedRPID: URL.parse(origin)?.hostname ?? '',
    credential: { id, publicKey: new Uint8Array(Buffer.from(publicKey, 'base64url')), counter: 0 },
    requireUserVerification: true,
  }).then(
    ({ verified }) => verified,
    () => false,
  );
}

/** Runs a verification that gives its events to an AnswerCheck, and then checks the signatures. */
export async function withPasskeys(verify: (answers: AnswerCheck) => Verification): Promise<Verification> {
  const answers = new AnswerCheck();
  const result = verify(answers);
  try {
    return { ...result, passkeys: await answers.finish() };
  } catch (error) {
    if (!(error instanceof ChainProblem)) throw error;
    return { ...result, ok: false, problems: [error.problem, ...result.problems] };
  }
}
