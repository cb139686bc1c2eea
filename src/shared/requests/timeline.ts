import { z } from 'zod';
import type { TaskPage } from '../task';
import {
  type EntryDetail,
  entryIdSchema,
  type Facets,
  type Frame,
  newNoteSchema,
  type Page,
  pictureIdSchema,
  querySchema,
  type SessionSummary,
  sessionIdSchema,
  taskQuerySchema,
} from '../timeline';
import { takes } from './request';

/** Reads the open bundle that has this id, or with none, this computer's record. */
const source = z.strictObject({ bundle: z.uuid().optional() });
const step = source.extend({ step: entryIdSchema });

export const timelineRequests = {
  searchTimeline: takes(source.extend({ query: querySchema })).gives<Page>(),
  timelineSessions: takes(source).gives<SessionSummary[]>(),
  timelineTasks: takes(source.extend({ query: taskQuerySchema })).gives<TaskPage>(),
  timelineFacets: takes(source).gives<Facets>(),
  timelineStep: takes(step).gives<EntryDetail | undefined>(),
  timelineFilmstrip: takes(source.extend({ session: sessionIdSchema })).gives<Frame[]>(),
  timelinePicture: takes(source.extend({ picture: pictureIdSchema })).gives<Uint8Array | undefined>(),
  readAttachment: takes(step).gives<Uint8Array>(),
  /** Asks where to save, and gives that path, or nothing if the person cancels. */
  saveAttachment: takes(step).gives<string | undefined>(),
  addNote: takes(newNoteSchema).gives(),
};
