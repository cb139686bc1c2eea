import { PlainError } from '../../shared/errors';
import type { EntryDetail, Query, ReceiptScope, TaskQuery } from '../../shared/timeline';
import { frameOf, pictureNamed } from '../audit/entry';
import { explain } from '../audit/faults';
import { facetsOf } from '../audit/search/matching';
import { taskPage } from '../audit/tasks/summary';
import { type Job, serveCalls } from '../system/worker-calls';
import { type BundleRequest, bundleFacts, OpenedBundle } from './opened-bundle';
import { receiptPage } from './receipt-page';
import { recordedReceipt, writeBundle } from './write-bundle';

let bundle: OpenedBundle | undefined;

const entries = (): EntryDetail[] => bundle?.entries ?? [];

const step = (id: string): EntryDetail | undefined => entries().find((entry) => entry.id === id);

const handlers = {
  export: writeBundle,
  verify: bundleFacts,
  open: async (request: BundleRequest, job: Job) => {
    bundle = await OpenedBundle.open(request, job);
    return bundle.facts;
  },
  search: (query: Query) => bundle?.search(query) ?? { entries: [] },
  step,
  tasks: (query: TaskQuery) => taskPage(bundle ? [bundle.facts.session.id] : [], () => bundle?.tasks ?? [], query),
  receipt: recordedReceipt,
  bundleReceipt: (scope: ReceiptScope) => {
    const open = bundle;
    if (open?.facts.session.id !== scope.session) throw new PlainError(`The bundle has no session ${scope.session}.`);
    return receiptPage(open.facts, open.entries, (file) => open.file(file), scope);
  },
  facets: (_: undefined) => facetsOf(entries()),
  filmstrip: (session: string) =>
    entries()
      .filter((entry) => entry.kind === 'action' && entry.session === session)
      .map(frameOf),
  picture: (id: string) => bundle?.file(pictureNamed(id)),
  attachment: (id: string) => {
    const file = step(id)?.attachment;
    return file && bundle?.file(file);
  },
};

export type EvidenceHandlers = typeof handlers;

serveCalls(
  handlers,
  (error) => explain(error, 'read'),
  () => bundle?.close(),
);
