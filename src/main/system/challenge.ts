import { hash } from 'node:crypto';
import type { RecordedApprover } from '../../shared/approver';
import type { Ruling } from '../../shared/record';
import { digestOf } from './sha256';

/** What a passkey signs. All of it is in the part of the record that is never erased. */
export interface Statement extends Pick<RecordedApprover, 'name' | 'terms'> {
  session: string;
  /** The hash of the intent's event. The question about an app has none. */
  intent?: string;
  choice: Ruling['choice'];
  card: string;
  subject?: string;
}

export function challengeOf({ session, intent, choice, name, terms, card, subject }: Statement): Buffer {
  const statement = { type: 'chaperone-answer-1', session, intent, choice, name, terms, card, subject };
  return Buffer.from(digestOf(statement), 'hex');
}

export function subjectDigest(salt: string, text: string): string {
  return hash('sha256', salt + text);
}
