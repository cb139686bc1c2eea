import PQueue from 'p-queue';
import { messageOf } from '../../../shared/errors';
import { type Job, serveCalls } from '../../system/worker-calls';
import { loadModels, type Models } from './models';
import { type Request, readLines } from './read-lines';
import type { TextLine } from './text-reader';

// The runtime takes one call at a time, and a cancelled read may still be in its last step.
const queue = new PQueue({ concurrency: 1 });
let models: Models | undefined;

const handlers = {
  read: (request: Request, job: Job): Promise<TextLine[]> =>
    queue.add(async () => {
      models ??= await loadModels();
      return readLines(models, request, job);
    }),
};

export type OcrHandlers = typeof handlers;

serveCalls(
  handlers,
  (error) => new Error(messageOf(error)),
  () => queue.clear(),
);
