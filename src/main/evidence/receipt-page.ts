import { PlainError } from '../../shared/errors';
import type { BundleFacts, EntryDetail, ReceiptScope } from '../../shared/timeline';
import type { NamedFile } from '../audit/files';
import { numbered } from '../audit/tasks/numbering';
import { tasksOf } from '../audit/tasks/summary';
import { html } from '../system/html';

export async function receiptPage(
  facts: Omit<BundleFacts, 'files'>,
  all: Iterable<EntryDetail>,
  _read: (file: NamedFile) => Promise<Uint8Array | undefined>,
  { task, steps }: Partial<ReceiptScope>,
): Promise<string> {
  const entries = [...numbered(all)].filter(
    (entry) => entry.task === (task ?? entry.task) && (steps?.includes(entry.id) ?? true),
  );
  if (entries.length === 0) throw new PlainError(`Session ${facts.session.id} has no such task or steps.`);
  const lines = tasksOf(entries, false).flatMap(({ receipt }) => receipt.map(({ text }) => html`<li>${text}</li>`));
  return html`<!doctype html><meta charset="utf-8"><title>Receipt</title><ul>${lines}</ul>`.text;
}
