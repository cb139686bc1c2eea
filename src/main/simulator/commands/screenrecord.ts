import { encode, hasEncoder } from '../scrcpy/encoder';
import { Exit, type Program, readOptions } from '../shell/call';

const DEFAULT_SECONDS = 180;
const FIRST_API_WITH_ANY_LIMIT = 34;

/** Only the form that streams bare H.264. */
export const screenrecord: Program = async ({ android, args, out, signal }) => {
  const { given, operands } = readOptions(args, '', '--output-format --size --time-limit');
  if (given.get('--output-format') !== 'h264' || operands[0] !== '-')
    throw new Exit(2, 'Must specify output file (see --help).');
  const seconds = Number(given.get('--time-limit') ?? DEFAULT_SECONDS);
  if (android.build.api < FIRST_API_WITH_ANY_LIMIT && !(seconds >= 1 && seconds <= DEFAULT_SECONDS))
    throw new Exit(2, `Time limit ${seconds}s outside acceptable range [1,${DEFAULT_SECONDS}]`);
  const { size } = android.display;
  const [width = 0, height = 0] = given.get('--size')?.split('x').map(Number) ?? [size.width, size.height];
  const encodable = [width, height].every((edge) => edge > 0 && edge <= 4096 && edge % 2 === 0);
  if (!encodable || !(await hasEncoder(android))) {
    throw new Exit(218, `ERROR: unable to configure video/avc codec at ${width}x${height} (err=-38)`);
  }
  const limit = new AbortController();
  const timer = seconds > 0 ? setTimeout(() => limit.abort(), seconds * 1000) : undefined;
  await encode(android.display, { width, height }, AbortSignal.any([signal, limit.signal]), ({ data }) =>
    out(data),
  ).finally(() => clearTimeout(timer));
  return '';
};
