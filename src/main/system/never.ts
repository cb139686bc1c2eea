import { setMaxListeners } from 'node:events';

/** For work that must not be cancelled, such as putting back what a cancelled call had changed. */
export const NEVER_ABORTS = new AbortController().signal;
setMaxListeners(0, NEVER_ABORTS);

/** The longest that a timer can wait. With more, it fires at once. */
export const NEVER_MS = 2 ** 31 - 1;
