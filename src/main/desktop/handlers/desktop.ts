import type { desktopRequests } from '../../../shared/requests/desktop';
import type { Handlers } from '../../../shared/requests/request';
import { examine } from '../../doctor/examine';
import type { Services } from '../services';

export function desktopHandlers({
  home,
  host,
  reader,
  mainWindow,
  integration,
}: Services): Handlers<typeof desktopRequests> {
  return {
    desktop: () => integration.state(),
    changeDesktopOptions: (changes) => integration.changeDesktopOptions(changes),
    setCompact: (compact) => mainWindow.setCompact(compact),
    showLog: () => integration.commands.showLog(),
    check: (topic) => examine(topic, { home, devices: host.devices, reader, vault: host.vault, verify: 'new' }),
    stopAll: () => integration.commands.stopAll(),
  };
}
