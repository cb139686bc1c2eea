import { createCanvas } from '@napi-rs/canvas';
import { Exit, lines, type Program, readOptions } from '../shell/call';
import { openFile } from '../shell/files';
import type { Android } from '../system/android';

export interface Panel {
  /** Larger than 2^53, as real ones are. */
  id: string;
  lit: boolean;
}

const RGBA_8888 = 1;
const SRGB = 1;
const DARK_PANEL = { width: 884, height: 1104 };

const SEVERAL_DISPLAYS = lines(
  '[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures. A display id should be specified.',
  'A display ID can be specified with the [-d display-id] option.',
  'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.',
);

export function panelsOf({ faults }: Android): Panel[] {
  const lit = { id: '4619827259835644673', lit: true };
  return faults.has('two-displays') ? [{ id: '4619827259835644672', lit: false }, lit] : [lit];
}

async function capture({ display }: Android, { lit }: Panel, png: boolean): Promise<Buffer> {
  const { width, height } = lit ? display.size : DARK_PANEL;
  if (png && lit) return display.png();
  const header = Buffer.from(Uint32Array.of(width, height, RGBA_8888, SRGB).buffer);
  if (lit) return Buffer.concat([header, display.pixels()]);
  const dark = createCanvas(width, height);
  dark.getContext('2d').fillRect(0, 0, width, height);
  return png ? dark.encode('png') : Buffer.concat([header, dark.data()]);
}

export const screencap: Program = async (call) => {
  const { given, operands } = readOptions(call.args, '-p', '-d');
  const [path] = operands;
  const panels = panelsOf(call.android);
  const panel = given.has('-d') ? panels.find(({ id }) => id === given.get('-d')) : panels[0];
  if (!panel) throw new Exit(1, 'Failed to take screenshot. Status: -2');
  if (call.android.faults.has('secure-refused') && call.android.display.windows.some(({ secure }) => secure)) {
    throw new Exit(1);
  }
  if (panels.length > 1 && !given.has('-d')) call.err(SEVERAL_DISPLAYS);
  const picture = await capture(call.android, panel, given.has('-p') || !!path?.endsWith('.png'));
  if (!path) return picture;
  const write = openFile(call.android, path, call);
  if (!write) throw new Exit(1, `Error opening file: ${path} (Read-only file system)`);
  write(picture);
  return '';
};
