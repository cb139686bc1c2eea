import type { noteRequests } from '../../../shared/requests/notes';
import type { Handlers } from '../../../shared/requests/request';
import type { Services } from '../services';

export function noteHandlers({ host: { notebook } }: Services): Handlers<typeof noteRequests> {
  return {
    listAppNotes: () => notebook.read(),
    saveAppNote: ({ id, ...content }) => notebook.save(content, id),
    removeAppNotes: ({ ids }) => notebook.remove(ids),
  };
}
