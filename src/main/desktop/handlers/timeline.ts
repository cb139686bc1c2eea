import { Readable } from 'node:stream';
import { PlainError } from '../../../shared/errors';
import type { evidenceRequests } from '../../../shared/requests/evidence';
import type { Handlers } from '../../../shared/requests/request';
import type { timelineRequests } from '../../../shared/requests/timeline';
import type { TimelineSource } from '../../../shared/timeline';
import { EXTENSIONS } from '../../audit/files';
import { writeWholeFile } from '../../system/whole-file';
import type { Services } from '../services';
import { CurrentBundle } from './current-bundle';
import { evidenceHandlers } from './evidence';
import { askWhereToSave } from './file-dialogs';

async function attachmentOf(source: TimelineSource, step: string): Promise<Uint8Array> {
  const data = await source.attachment(step);
  if (!data) throw new PlainError('This file was erased or withheld, or is no longer the one that was recorded.');
  return data;
}

async function saveAttachment({ window }: Services, source: TimelineSource, step: string): Promise<string | undefined> {
  const kind = (await source.step(step))?.attachment?.kind;
  if (!kind) throw new PlainError('That step has no file.');
  const data = await attachmentOf(source, step);
  const name = `chaperone-${step.replace(':', '-')}.${EXTENSIONS[kind]}`;
  const file = await askWhereToSave(window, kind === 'log' ? 'Log' : 'Recording', name);
  if (file) await writeWholeFile(file, Readable.from([data]), { replace: true });
  return file;
}

export function timelineHandlers(services: Services): Handlers<typeof timelineRequests & typeof evidenceRequests> {
  const current = new CurrentBundle();
  const source = (bundle: string | undefined): TimelineSource => (bundle ? current.source(bundle) : services.reader);
  return {
    ...evidenceHandlers(services, current),
    searchTimeline: ({ bundle, query }) => source(bundle).search(query),
    timelineSessions: ({ bundle }) => source(bundle).sessions(),
    timelineTasks: ({ bundle, query }) => source(bundle).tasks(query),
    timelineFacets: ({ bundle }) => source(bundle).facets(),
    timelineStep: ({ bundle, step }) => source(bundle).step(step),
    timelineFilmstrip: ({ bundle, session }) => source(bundle).filmstrip(session),
    timelinePicture: ({ bundle, picture }) => source(bundle).picture(picture),
    readAttachment: ({ bundle, step }) => attachmentOf(source(bundle), step),
    saveAttachment: ({ bundle, step }) => saveAttachment(services, source(bundle), step),
    addNote: (note) => services.host.audit.note(note),
  };
}
