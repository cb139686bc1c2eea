import { app, Menu, type NativeImage, nativeImage, Tray } from 'electron';
import type { Commands } from './commands';
import { drawTrayIcon, TRAY_SCALE } from './tray-icon';

export interface TrayCounts {
  sessions: number;
  waiting: number;
}

function iconFor(waiting: number): NativeImage {
  const template = process.platform === 'darwin';
  const icon = nativeImage.createFromBuffer(drawTrayIcon(waiting, template), { scaleFactor: TRAY_SCALE });
  icon.setTemplateImage(template);
  return icon;
}

function statusOf({ sessions, waiting }: TrayCounts): string {
  if (waiting > 0) return `${waiting} ${waiting === 1 ? 'request' : 'requests'} waiting`;
  return sessions > 0 ? `${sessions} ${sessions === 1 ? 'session' : 'sessions'} running` : 'No session';
}

function menuFor(counts: TrayCounts, commands: Commands): Menu {
  const enabled = counts.sessions > 0;
  const all = counts.sessions > 1 ? ' all' : '';
  return Menu.buildFromTemplate([
    { label: statusOf(counts), enabled: counts.waiting > 0, click: () => commands.bringUp('card') },
    { type: 'separator' },
    { label: 'Open Chaperone', click: () => commands.bringUp() },
    { label: 'New session…', click: () => commands.bringUp('start') },
    { label: `Pause${all}`, enabled, click: commands.pauseAll },
    { label: `Stop${all}`, enabled, click: commands.stopAll },
    { type: 'separator' },
    { label: enabled ? 'Stop and quit' : 'Quit', click: () => app.quit() },
  ]);
}

/** Returns a function that shows the counts in the tray, and on the dock where there is one. */
export function trayFor(commands: Commands): (counts: TrayCounts) => void {
  let tray: Tray | undefined;
  let shown: TrayCounts | undefined;
  return (counts) => {
    if (shown?.sessions === counts.sessions && shown.waiting === counts.waiting) return;
    shown = counts;
    const icon = iconFor(counts.waiting);
    if (tray) tray.setImage(icon);
    else tray = new Tray(icon).on('click', () => process.platform === 'darwin' || commands.bringUp('card'));
    tray.setToolTip(`Chaperone: ${statusOf(counts)}`);
    tray.setContextMenu(menuFor(counts, commands));
    app.setBadgeCount(counts.waiting);
  };
}
