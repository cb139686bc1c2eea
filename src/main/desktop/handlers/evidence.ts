import { Readable } from 'node:stream';
import type { evidenceRequests } from '../../../shared/requests/evidence';
import type { Handlers } from '../../../shared/requests/request';
import { setAsideFolders } from '../../audit/opening';
import { exportBundle, receiptFromRecord } from '../../evidence/export';
import { caveats } from '../../evidence/wording';
import { writeWholeFile } from '../../system/whole-file';
import { notify } from '../ipc';
import { pdfOf } from '../pdf';
import type { Services } from '../services';
import type { CurrentBundle } from './current-bundle';
import { askWhatToOpen, askWhereToSave } from './file-dialogs';
import { Jobs } from './jobs';

const BUNDLE = 'Evidence bundle';

export function evidenceHandlers(
  { home, reader, window }: Services,
  current: CurrentBundle,
): Handlers<typeof evidenceRequests> {
  const jobs = new Jobs();
  window.once('closed', () => jobs.cancelAll());
  // The record's watcher fires on the erasure event, before the content is gone, so the window is told again after.
  const tellRecord = (): void => notify(window, 'record', undefined);

  return {
    verifyRecord: ({ job, scope }) => jobs.run(job, (options) => reader.verify(options, scope)),
    exportBundle: ({ job, session, withhold }) =>
      jobs.run(job, async (options) => {
        const file = await askWhereToSave(window, BUNDLE, `chaperone-${session}.zip`);
        if (!file) return undefined;
        const facts = await exportBundle({ home, file, session, withhold, replace: true, ...options });
        return { ...facts, file, caveats: caveats(facts) };
      }),
    exportCsv: ({ job, query }) =>
      jobs.run(job, async (options) => {
        const file = await askWhereToSave(window, 'Spreadsheet', `chaperone-${query.session ?? 'timeline'}.csv`);
        return file ? { file, rows: await reader.exportCsv(query, file, { replace: true, ...options }) } : undefined;
      }),
    saveReceipt: async ({ bundle, format, ...scope }) => {
      const name = `chaperone-receipt-${scope.session}${scope.task ? `-task-${scope.task}` : ''}.${format}`;
      const file = await askWhereToSave(window, 'Receipt', name);
      if (!file) return undefined;
      const page = await (bundle ? current.source(bundle).receipt(scope) : receiptFromRecord({ home, ...scope }));
      await writeWholeFile(file, Readable.from([format === 'pdf' ? await pdfOf(page) : page]), { replace: true });
      return file;
    },
    openBundle: ({ job }) =>
      jobs.run(job, async (options) => {
        const file = await askWhatToOpen(window, { filters: [{ name: BUNDLE, extensions: ['zip'] }] });
        return file ? current.open(file, options) : undefined;
      }),
    closeBundle: () => current.close(),
    jobProgress: ({ job }) => jobs.progress(job),
    cancelJob: ({ job }) => jobs.cancel(job),
    storage: async () => {
      const [usage, retention] = await Promise.all([reader.usage(), reader.retention()]);
      return { usage, retention, setAside: setAsideFolders(home) };
    },
    setRetention: async (limits) => (await reader.retain(limits).finally(tellRecord)).length,
    eraseSession: ({ session }) => reader.erase(session).finally(tellRecord),
  };
}
