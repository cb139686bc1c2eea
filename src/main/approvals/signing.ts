import { hash } from 'node:crypto';
import { needsPasskey } from '../../shared/companion';
import { PlainError } from '../../shared/errors';
import type { Approver, Passkey, Ruling } from '../../shared/record';
import type { Answer, Card } from '../../shared/session';
import { challengeOf, type Statement, subjectDigest } from '../system/challenge';
import { digestOf } from '../system/sha256';

const FLAGS_AT = 32;
const USER_VERIFIED = 0x04;

/** A card that waits, with the hash of the event that recorded its intent. */
export interface OpenCard {
  card: Card;
  picture?: Buffer;
  intent?: string;
}

/** The card's id is random and is never recorded, so it keeps these digests from confirming a guess at private text. */
function saltOf({ id }: Card): string {
  return hash('sha256', id);
}

export function statementOf({ card, picture, intent }: OpenCard, answer: Answer, name: string): Statement {
  const { grant, allowRoutine, remember, text = card.text } = answer as Extract<Answer, { choice: 'approve' }>;
  const corrected = text === card.text ? undefined : text;
  const subject = corrected ?? card.app;
  return {
    session: card.session,
    intent,
    choice: corrected === undefined ? answer.choice : 'correct',
    name: name.toWellFormed(),
    terms: grant || allowRoutine || remember ? { grant, allowRoutine, remember } : undefined,
    // As JSON, which has a form for half a character.
    card: digestOf([JSON.stringify(card), picture && hash('sha256', picture), digestOf(wellFormed(answer))]),
    subject: subject && subjectDigest(saltOf(card), subject),
  };
}

function wellFormed(answer: Answer): Answer {
  return { ...answer, message: answer.message?.toWellFormed() };
}

/**
 * What the record keeps of an answer from a paired device. Throws if that needs a passkey, and has none that was made
 * for it. The companion has checked the signature itself, against the key that was paired.
 */
export function vouchFor(
  open: OpenCard,
  answer: Answer,
  { name, passkey }: Approver,
): Pick<Ruling, 'approver' | 'salt'> {
  const statement = statementOf(open, answer, name);
  const approver = { name: statement.name, terms: statement.terms };
  if (!passkey && needsPasskey(open.card, answer)) throw new PlainError('This answer needs your passkey.');
  if (!passkey) return { approver };
  if (!isFor(statement, passkey)) throw new PlainError('The passkey did not sign this answer to this request.');
  const { publicKey, origin, response } = passkey;
  const { authenticatorData, clientDataJSON, signature } = response.response;
  const { card, subject } = statement;
  return {
    approver: {
      ...approver,
      passkey: { publicKey, origin, authenticatorData, clientDataJSON, signature, card, subject },
    },
    salt: subject && saltOf(open.card),
  };
}

function isFor(statement: Statement, { response: { response } }: Passkey): boolean {
  const flags = Buffer.from(response.authenticatorData, 'base64url')[FLAGS_AT] ?? 0;
  try {
    const { challenge } = JSON.parse(Buffer.from(response.clientDataJSON, 'base64url').toString());
    return (flags & USER_VERIFIED) !== 0 && challenge === challengeOf(statement).toString('base64url');
  } catch {
    return false;
  }
}
