import { findPrivate } from './find';

/** Hides codes, passwords, card numbers and tokens in text that is to be stored. */
export function redact(text: string): string {
  let [kept, from] = ['', 0];
  for (const { start, end } of findPrivate([text])) {
    kept += `${text.slice(from, start)}[redacted]`;
    from = end;
  }
  return kept + text.slice(from);
}
