import type { ReactNode } from 'react';
import { type DesktopOptions, STOP_SHORTCUTS } from '../../shared/requests/desktop';
import { chaperone } from '../bridge';
import { useApp } from '../store';
import { Choice } from '../ui/fields';
import { Section } from '../ui/page';
import { Notice } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Setting } from './setting';

const change = (changes: Partial<DesktopOptions>): void => attempt(chaperone.changeDesktopOptions(changes));

function keysOf(shortcut: string, platform: string): string {
  if (shortcut === 'none') return 'None';
  if (platform !== 'darwin') return shortcut.replace('CmdOrCtrl', 'Ctrl').replace('.', 'Period');
  return shortcut.replace('CmdOrCtrl', '⌘').replace('Alt', '⌥').replace('Shift', '⇧').replaceAll('+', '');
}

export function DesktopSettings(): ReactNode {
  const desktop = useApp((state) => state.desktop);
  if (!desktop) return null;
  const { keepRunning, notifications, stopShortcut, shortcutRefused, platform } = desktop;
  return (
    <Section title="Desktop">
      <div className="panel rows">
        <Choice
          type="checkbox"
          label="Keep running when the window is closed"
          checked={keepRunning}
          onChange={(checked) => change({ keepRunning: checked })}
        >
          {keepRunning
            ? 'Sessions go on, and requests wait for you. Come back by Chaperone’s icon, or by opening it again.'
            : 'While this is off, closing the window quits Chaperone: every session stops, and open requests are void.'}
        </Choice>
        <Choice
          type="checkbox"
          label="Show notifications"
          checked={notifications}
          onChange={(checked) => change({ notifications: checked })}
        >
          They say only that something is waiting. They show nothing from the phone, and cannot approve.
        </Choice>
        <Setting
          label="Stop from any app"
          value={stopShortcut}
          options={STOP_SHORTCUTS.map((value) => ({ value, label: keysOf(value, platform) }))}
          onChange={(next) => change({ stopShortcut: next })}
        >
          These keys stop every session. They are taken only while one runs.
        </Setting>
      </div>
      {shortcutRefused && stopShortcut !== 'none' && (
        <Notice tone="warning" title="The system would not give Chaperone these keys">
          Another app may have them, or this desktop has no global shortcuts. Try the others.
        </Notice>
      )}
    </Section>
  );
}
