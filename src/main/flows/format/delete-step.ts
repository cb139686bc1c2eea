import { isDeepStrictEqual } from 'node:util';
import { CST, Lexer, Parser } from 'yaml';
import { PlainError } from '../../../shared/errors';
import { readYaml } from './yaml-file';

/** The text of a flow without one step, counted from 1. Every comment stays, and so does each byte around the step. */
export function withoutStep(source: string, number: number): string {
  const steps = commandsOf(source);
  if (number > steps.length) throw new PlainError('The flow has no such step.');
  if (steps.length === 1) throw new PlainError('A flow needs at least one step. Delete the flow instead.');
  const rest = cut(source, number - 1);
  if (rest !== undefined && isDeepStrictEqual(commandsOf(rest), steps.toSpliced(number - 1, 1))) return rest;
  throw new PlainError('Other steps refer to this one, so it cannot be deleted by itself. Choose Edit.');
}

function commandsOf(source: string): unknown[] {
  try {
    const body = readYaml(source, 'The flow').findLast(({ value }) => value)?.value;
    return Array.isArray(body) ? body : [];
  } catch {
    return [];
  }
}

function cut(source: string, at: number): string | undefined {
  const text = source.replace(/\r(?!\n)/g, '\n');
  const list = [...new Parser().parse(text)]
    .map((token) => (token.type === 'document' ? token.value : undefined))
    .findLast((value) => value?.type === 'block-seq' || value?.type === 'flow-collection');
  const item: CST.CollectionItem | undefined = list?.items[at];
  const first = item && (item.start[0] ?? item.key ?? item.sep?.[0] ?? item.value);
  if (!list || !item || !first) return undefined;
  const dash = item.start.find(({ type }) => type === 'seq-item-ind');
  const [from, to] = [dash?.offset ?? first.offset, first.offset + CST.stringify(item).length];
  const newline = /\r\n?|\n/.exec(source)?.[0] ?? '\n';
  const comments = [...new Lexer().lex(text.slice(from, to))].filter(
    (token, place, all) => token.startsWith('#') && all[place - 1] !== CST.SCALAR,
  );
  if (dash) {
    const start = text.lastIndexOf('\n', from) + 1;
    const end = to - (/(?<=\n)\s*$/.exec(text.slice(from, to))?.[0].length ?? 0);
    const kept = comments.map((comment) => `${text.slice(start, from)}${comment.trimEnd()}${newline}`);
    return source.slice(0, start) + kept.join('') + source.slice(end);
  }
  // In a list in brackets, each step but the first brings its own comma.
  const comma = at === 0 ? list.items[1]?.start.find(({ type }) => type === 'comma') : undefined;
  const after = comma ? source.slice(to, comma.offset) + source.slice(comma.offset + 1) : source.slice(to);
  return source.slice(0, from) + comments.map((comment) => ` ${comment.trimEnd()}${newline}`).join('') + after;
}
