import type { Key } from '../../shared/device';
import { pictureSize } from '../../shared/geometry';
import { waitAtMost } from '../devices/deadline';
import type { Device } from '../devices/device';
import type { WindowKind } from '../screen/tree';
import { Interrupted, type SettingsApp, Unmet } from './settings-app';

export interface Trial {
  device: Device;
  settings: SettingsApp;
  signal: AbortSignal;
}

export interface Step {
  id: string;
  title: string;
  /** What to try when it fails. */
  fix: string;
  /** Why this phone cannot be expected to do it. */
  skip?(device: Device): string | undefined;
  run(trial: Trial): Promise<void>;
}

/** Each starts with a character that no placeholder has, by which an emptied box is told. */
const ASCII = '7 Chaperone & co';
const UNICODE = 'ŋ é 你好 Ω';
const FIRST_IMAGE_MS = 8000;
const RECORDING = { seconds: 30, bytes: 32 * 2 ** 20 };
const REPORT = 'If it fails again, send us this report.';
const INPUT_FIX = `Leave the phone alone while the test runs. On Xiaomi, turn on "USB debugging (Security settings)"; on OnePlus, OPPO and realme, "Disable permission monitoring". ${REPORT}`;

const lacksKey =
  (key: Key) =>
  (device: Device): string | undefined => {
    try {
      device.check?.({ kind: 'key', key });
      return undefined;
    } catch {
      return 'This phone has no key for that.';
    }
  };

const lacks =
  (part: 'logs' | 'recorder') =>
  (device: Device): string | undefined =>
    device[part] ? undefined : (device.lacks?.[part] ?? 'This phone does not offer it.');

export const STATE: Step = {
  id: 'state',
  title: 'State',
  fix: 'Connect the phone, unlock it and leave its screen on.',
  async run({ device, signal }) {
    if ((await device.state(signal)).locked) throw new Unmet('The phone is locked, or its screen is off.');
  },
};

export const APP: Step = {
  id: 'app',
  title: 'App in front',
  fix: `Close any dialog on the phone. An MCP phone server can be tested only if it stops apps and names the one in front. Until Chaperone can tell the app, it asks about every action. ${REPORT}`,
  run: ({ settings }) => settings.open(),
};

export const TREE: Step = {
  id: 'tree',
  title: 'UI tree',
  fix: `Stop any other automation tool, such as Appium, and accept the phone's question about an install. ${REPORT}`,
  async run({ settings }) {
    const { elements } = await settings.read();
    if (!elements.some(({ control, label }) => control && label)) throw new Unmet('The tree has no labelled control.');
  },
};

export const PICTURE: Step = {
  id: 'picture',
  title: 'Picture',
  fix: `Check that no work policy forbids screenshots. ${REPORT}`,
  async run({ device, signal }) {
    const wanted = pictureSize((await device.state(signal)).size);
    const { black, width, height } = await device.picture(signal);
    if (black) throw new Unmet('The picture is black.');
    if (width !== wanted.width || height !== wanted.height)
      throw new Unmet('The picture has not the shape of the screen.');
  },
};

export const MIRROR: Step = {
  id: 'mirror',
  title: 'Mirror',
  fix: `Close any other program that mirrors or records this phone. ${REPORT}`,
  async run({ device, signal }) {
    const image = Promise.withResolvers<true>();
    const stop = device.mirror.watch(({ kind }) => kind !== 'config' && image.resolve(true));
    const hasArrived = await waitAtMost(FIRST_IMAGE_MS, signal, image.promise).finally(stop);
    signal.throwIfAborted();
    if (!hasArrived) throw new Unmet('No image of the screen arrived.');
  },
};

export const SCROLL: Step = {
  id: 'scroll',
  title: 'Scroll',
  fix: INPUT_FIX,
  async run({ settings }) {
    await settings.open();
    await settings.scroll();
  },
};

export const TAP: Step = {
  id: 'tap',
  title: 'Tap',
  fix: INPUT_FIX,
  async run({ settings }) {
    await settings.open();
    await settings.tapSearch();
  },
};

export const ASCII_TEXT: Step = {
  id: 'ascii',
  title: 'ASCII typing',
  fix: `Switch the phone's keyboard to a Latin layout: one for Chinese or Japanese turns keys into other text. ${REPORT}`,
  run: ({ settings }) => settings.type(ASCII),
};

export const UNICODE_TEXT: Step = {
  id: 'unicode',
  title: 'Unicode typing',
  fix: `It goes through the clipboard: check that no work policy forbids pasting. ${REPORT}`,
  async run({ device, settings, signal }) {
    // Only Android types through the clipboard. On an iPhone, reading it would leave Settings.
    const held = async (): Promise<unknown> => device.entry.platform === 'android' && device.clipboard?.read(signal);
    await settings.open();
    await settings.tapSearch();
    const before = await held();
    await settings.type(UNICODE);
    if ((await held()) !== before) throw new Unmet('The clipboard was not put back.');
  },
};

export const BACK: Step = {
  id: 'back',
  title: 'Back',
  fix: INPUT_FIX,
  skip: lacksKey('back'),
  run: ({ settings }) => settings.goBack(),
};

/** Opens one of the system's own panels and closes it again. */
function panel(kind: WindowKind, title: string, open: (settings: SettingsApp) => Promise<void>): Step {
  return {
    id: kind,
    title,
    fix: `Chaperone may not notice it on this phone, and so may show an agent what it holds. ${REPORT}`,
    skip: lacksKey('recents'),
    async run({ settings }) {
      const isOpen = (): Promise<boolean> => settings.showsPanel(kind);
      await settings.open();
      try {
        await open(settings);
        await settings.until(isOpen, Boolean, new Unmet('It was not seen to open.'));
      } catch (error) {
        // It may have opened unnoticed. If nothing was sent, Back would go to another app.
        if (!(error instanceof Interrupted)) await settings.press('back');
        throw error;
      }
      await settings.press('back');
      await settings.until(isOpen, (shown) => !shown, new Unmet('It was not seen to close.'));
    },
  };
}

export const SHADE = panel('shade', 'Notification shade', (settings) => settings.pullShade());

export const RECENTS = panel('recents', 'Recents', (settings) => settings.press('recents'));

export const LOGS: Step = {
  id: 'logs',
  title: 'Logs',
  fix: `In Developer options, set "Logger buffer sizes" to anything but Off. ${REPORT}`,
  skip: lacks('logs'),
  async run({ device, signal }) {
    const entries = await device.logs?.read({ kind: 'log', level: 'info', limit: 5 }, signal);
    if (!entries?.length) throw new Unmet('The log is empty.');
    await device.logs?.read({ kind: 'crashes', level: 'error', limit: 1 }, signal);
  },
};

export const RECORD: Step = {
  id: 'recording',
  title: 'Recording',
  fix: MIRROR.fix,
  skip: lacks('recorder'),
  async run({ device, settings, signal }) {
    await settings.open();
    const recording = await device.recorder?.start(RECORDING, signal);
    // A still screen sends no frames. Whether the scroll works is another step's question.
    await settings.scroll().catch(() => {});
    recording?.keepUntil(performance.now());
    if (!(await recording?.finish())) throw new Unmet('The recording has no frames.');
  },
};

/** `changed` names what differs from before the test. */
export function restored(changed: () => Promise<string[]>): Step {
  return {
    id: 'restored',
    title: 'Everything put back',
    fix: `Look at what is named, and set it back by hand. ${REPORT}`,
    skip: (device) => (device.footprint ? undefined : 'The test installs and sets nothing on this phone.'),
    async run() {
      const names = await changed();
      if (names.length > 0) throw new Unmet(`These differ from before the test: ${names.join(', ')}.`);
    },
  };
}
