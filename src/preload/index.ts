import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, MirrorPortMessage, Notices, Reply } from '../shared/ipc';

// The main process passes the map's names, so that no schema library is loaded before the first paint.
const VERBS_FLAG = '--chaperone-verbs=';
const names = process.argv.flatMap((arg) =>
  arg.startsWith(VERBS_FLAG) ? arg.slice(VERBS_FLAG.length).split(',') : [],
);

function verb(name: string): (input: unknown) => Promise<unknown> {
  return async (input) => {
    const reply: Reply = await ipcRenderer.invoke(`request:${name}`, input);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  };
}

function notice<Name extends keyof Notices>(name: Name): (listener: (notice: Notices[Name]) => void) => () => void {
  return (listener) => {
    const forward = (_event: unknown, payload: Notices[Name]): void => listener(payload);
    ipcRenderer.on(`notice:${name}`, forward);
    return () => void ipcRenderer.off(`notice:${name}`, forward);
  };
}

const notices: Pick<Bridge, `on${Capitalize<keyof Notices>}`> = {
  onOverview: notice('overview'),
  onDevices: notice('devices'),
  onRecord: notice('record'),
  onProposals: notice('proposals'),
  onSelfTestStep: notice('selfTestStep'),
  onDesktop: notice('desktop'),
  onRaised: notice('raised'),
  onLocked: notice('locked'),
};

contextBridge.exposeInMainWorld('chaperone', {
  ...Object.fromEntries(names.map((name) => [name, verb(name)])),
  ...notices,
});

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on('mirror-port', (event, message: MirrorPortMessage) => {
  window.postMessage(message, window.location.origin, event.ports);
});
