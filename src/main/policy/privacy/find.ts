import { findBackupCodes } from './backup-codes';
import { findCards } from './cards';
import { findCodes } from './codes';
import type { Span } from './cues';
import { Page, type PrivateKind, type Value } from './page';
import { findPasswords } from './passwords';
import { findRecoveryPhrases } from './recovery-phrases';
import { findTokens } from './tokens';

export type { PrivateKind, Span };

export interface Finding extends Span {
  /** The index of the text that it is in. */
  text: number;
  kind: PrivateKind;
  /** Whether it goes on from the finding before it, as the later boxes of a code do. */
  continues?: true;
}

/** Where two find the same characters, the earlier one says what they are. */
const FINDERS = [findCards, findRecoveryPhrases, findBackupCodes, findCodes, findTokens, findPasswords];

/**
 * Where private values stand in the texts of one screen, in reading order, or in the lines of one log or message.
 * The findings are in order and do not overlap.
 */
export function findPrivate(texts: string[]): Finding[] {
  const page = new Page(texts);
  const values = FINDERS.flatMap((find) => find(page));
  return values.length === 0 ? [] : inTexts(texts, merged(page, values));
}

interface Part extends Span {
  value: Value;
}

/** Parts that overlap become one, of the kind of the first. So do the groups or words of a value within one line. */
function merged(page: Page, values: Value[]): Part[] {
  const parts = values
    .flatMap((value) => value.parts.map(({ start, end }) => ({ start, end, value })))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const kept: Part[] = [];
  for (const part of parts) {
    const last = kept.at(-1);
    const joins = last?.value === part.value && /^[ .,-]*$/.test(page.plain.slice(last.end, part.start));
    if (last && (part.start < last.end || joins)) last.end = Math.max(last.end, part.end);
    else kept.push(part);
  }
  return kept;
}

function inTexts(texts: string[], parts: Part[]): Finding[] {
  const findings: Finding[] = [];
  let [text, offset] = [0, 0];
  let previous: Value | undefined;
  for (const { start, end, value } of parts) {
    for (; text < texts.length; text++) {
      const { length } = texts[text] ?? '';
      const span = { start: Math.max(0, start - offset), end: Math.min(length, end - offset) };
      if (span.start < span.end) {
        findings.push({ text, ...span, kind: value.kind, ...(previous === value && { continues: true }) });
        previous = value;
      }
      if (end <= offset + length) break;
      offset += length + 1;
    }
  }
  return findings;
}
