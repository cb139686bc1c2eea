import { hash } from 'node:crypto';
import { Exit, lines, type Program, readOptions, wait } from '../shell/call';
import { absolute, isWritable, readFile } from '../shell/files';

const rm: Program = ({ android, args }) => {
  const { given, operands } = readOptions(args, '-f');
  const missing = operands.filter((path) => !android.files.delete(absolute(path)));
  if (missing.length > 0 && !given.has('-f')) throw new Exit(1, `rm: ${missing[0]}: No such file or directory`);
  return '';
};

const mv: Program = ({ android, args }) => {
  const { given, operands } = readOptions(args, '-n');
  const [from = '', to = ''] = operands.map(absolute);
  const file = readFile(android, from, 'mv');
  if (!isWritable(to)) throw new Exit(1, `mv: ${to}: Read-only file system`);
  if (given.has('-n') && android.files.has(to)) return '';
  android.files.delete(from);
  android.files.set(to, file);
  return '';
};

/** Reads the standard input. JavaScript reads an extended pattern alike, but for the named classes. */
const grep: Program = async ({ args, read }) => {
  const { given, operands } = readOptions(args, '-a -E', '-A -m');
  const [source = ''] = operands;
  const extended = given.has('-E') ? source : source.replace(/[+?|(){}]/g, '\\$&');
  const pattern = new RegExp(extended.replaceAll('[:space:]', '\\s'));
  let matchesLeft = Number(given.get('-m') ?? Infinity);
  let lastKept = -1;
  const kept = String(await read())
    .split('\n')
    .filter((line, at) => {
      if (pattern.test(line) && matchesLeft-- > 0) lastKept = at + Number(given.get('-A') ?? 0);
      return at <= lastKept;
    });
  if (kept.length === 0) throw new Exit(1);
  return lines(...kept);
};

export const UNIX_TOOLS: Record<string, Program> = {
  cat: ({ android, args, read }) =>
    args.length > 0 ? Buffer.concat(args.map((path) => readFile(android, path, 'cat'))) : read(),
  echo: ({ args }) => lines(args.join(' ')),
  false: () => {
    throw new Exit(1);
  },
  grep,
  mv,
  rm,
  sha256sum: ({ android, args }) =>
    lines(...args.map((path) => `${hash('sha256', readFile(android, path, 'sha256sum'))}  ${path}`)),
  sleep: ({ args, signal }) => wait(Number(args[0]) * 1000, signal).then(() => ''),
  tail: async ({ args, read }) => {
    const count = Number(readOptions(args, '', '-n').given.get('-n') ?? 10);
    return String(await read())
      .split(/(?<=\n)/)
      .slice(-count)
      .join('');
  },
  true: () => '',
};
