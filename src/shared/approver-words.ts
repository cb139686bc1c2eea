import { counted } from './counted';
import type { Entry, PasskeyCount } from './timeline';

/** The name in quotes, with nothing in it that could end them, start a line or reorder the words around it. */
export function quotedName(name: string): string {
  return `"${name.replace(/["“”\\]/g, "'").replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\ufffd')}"`;
}

/** What follows "by", where a paired device answered. */
export function approverWords({ approver, passkey }: Pick<Entry, 'approver' | 'passkey'>): string | undefined {
  return approver === undefined ? undefined : quotedName(approver) + (passkey ? ' with a passkey' : '');
}

/** What a verification says of the passkeys that it checked. */
export function passkeyLines(counts: PasskeyCount[] = []): string[] {
  if (counts.length === 0) return [];
  const total = counts.reduce((sum, { approvals }) => sum + approvals, 0);
  const each = counts.map(
    ({ name, key, approvals }) => `${approvals} by ${quotedName(name)} (key ${key.slice(0, 16)})`,
  );
  return [
    `Checked ${counted(total, 'passkey approval')}: ${each.join(', ')}.`,
    "Each was signed for its own card. Whose key it is rests on the word of the record's signer.",
  ];
}
