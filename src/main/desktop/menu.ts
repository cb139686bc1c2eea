import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { Place } from '../../shared/requests/desktop';
import type { Commands } from './commands';

type Item = MenuItemConstructorOptions;

const MAC = process.platform === 'darwin';
const LINE: Item = { type: 'separator' };

function appMenu(settings: Item): Item {
  const hiding: Item[] = [{ role: 'hide' }, { role: 'hideOthers' }, { role: 'unhide' }];
  return { role: 'appMenu', submenu: [{ role: 'about' }, LINE, settings, LINE, ...hiding, LINE, { role: 'quit' }] };
}

function menusFor(commands: Commands): Item[] {
  const goTo = (place: Place, label: string, accelerator?: string): Item => ({
    id: place,
    label,
    accelerator,
    click: () => commands.bringUp(place),
  });
  const settings = goTo('settings', 'Settings…', 'CmdOrCtrl+,');
  const leaving: Item[] = MAC ? [{ role: 'close' }] : [settings, LINE, { role: 'quit', accelerator: 'Ctrl+Q' }];
  const view: Item[] = [
    goTo('session', 'Session', 'CmdOrCtrl+1'),
    goTo('timeline', 'Timeline', 'CmdOrCtrl+2'),
    goTo('policies', 'Policies', 'CmdOrCtrl+3'),
    goTo('flows', 'Flows', 'CmdOrCtrl+4'),
    LINE,
    goTo('notes', 'Notes', 'CmdOrCtrl+5'),
    goTo('agents', 'Agents', 'CmdOrCtrl+6'),
    goTo('advanced', 'Advanced'),
    LINE,
    { id: 'compact', label: 'Toggle Compact Mode', accelerator: 'CmdOrCtrl+Shift+M', click: commands.toggleCompact },
    { role: 'togglefullscreen' },
    LINE,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
  ];
  const session: Item[] = [
    goTo('card', 'Go to the First Request', 'CmdOrCtrl+J'),
    LINE,
    { id: 'pause', label: 'Pause All', accelerator: 'CmdOrCtrl+Shift+P', click: commands.pauseAll },
    { id: 'stop', label: 'Stop All', accelerator: 'CmdOrCtrl+.', click: commands.stopAll },
  ];
  return [
    ...(MAC ? [appMenu(settings)] : []),
    { label: '&File', submenu: [goTo('start', 'New Session…', 'CmdOrCtrl+N'), LINE, ...leaving] },
    { role: 'editMenu' },
    { label: '&View', submenu: view },
    { label: '&Session', submenu: session },
    { role: 'windowMenu' },
    {
      role: 'help',
      submenu: [goTo('checks', 'Check Setup…'), { label: 'Show the Diagnostic Log', click: commands.showLog }],
    },
  ];
}

/** Replaces Electron's own menu, with its reload and developer tools. Its shortcuts work behind a dialog too. */
export function installMenu(commands: Commands | undefined): void {
  const bare: Item[] = [{ role: MAC ? 'appMenu' : 'fileMenu' }, { role: 'editMenu' }];
  Menu.setApplicationMenu(Menu.buildFromTemplate(commands ? menusFor(commands) : bare));
}
