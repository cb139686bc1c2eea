import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { PlainError } from '../../shared/errors';
import { lineEndOf } from './json-edit';

type Table = Record<string, unknown>;

const HEADER = /^\s*\[\[?[\w\s."'-]/;
const BLANK_OR_COMMENT = /^\s*(#|$)/;

export function readToml(text: string): Table {
  try {
    return parse(text.replace(/^\ufeff/, ''), { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new PlainError(`line ${error.line}: ${error.message.split('\n')[0]?.replace('Invalid TOML document: ', '')}`);
  }
}

/** A line parsed alone, if it is a table's header and not part of a longer value. */
function headerOf(line: string): Table | undefined {
  try {
    return HEADER.test(line) ? readToml(line.trimEnd()) : undefined;
  } catch {
    return undefined;
  }
}

/** The text in pieces, each from one header to the next. Comments just above a header go with neither. */
function sectionsOf(text: string): string[] {
  const sections: string[][] = [[]];
  for (const line of text.split(/(?<=\n)/)) {
    if (headerOf(line)) sections.push([]);
    sections.at(-1)?.push(line);
  }
  return sections.flatMap((lines) => {
    const end = lines.findLastIndex((line) => !BLANK_OR_COMMENT.test(line)) + 1;
    return [lines.slice(0, end).join(''), lines.slice(end).join('')];
  });
}

function without(document: Table, group: string, name: string): string {
  const { [name]: _, ...others } = (document[group] ?? {}) as Table;
  const { [group]: __, ...rest } = document;
  return stringify({ rest, others });
}

/** Replaces the table `[group.name]` with its subtables, or removes it. All other text stays as it is. */
export function setTomlTable(whole: string, group: string, name: string, table: Table | undefined): string {
  const mark = whole.startsWith('\ufeff') ? '\ufeff' : '';
  const eol = lineEndOf(whole);
  const lacksLastEnd = whole !== mark && !whole.endsWith('\n');
  const text = whole.slice(mark.length) + (lacksLastEnd ? eol : '');
  const tableIn = (document: Table | undefined): unknown => (document?.[group] as Table | undefined)?.[name];
  const sections = sectionsOf(text);
  const own = sections.flatMap((section, index) => (tableIn(headerOf(section.split('\n')[0] ?? '')) ? index : []));
  const written = table ? `${stringify({ [group]: { [name]: table } }).trim()}\n`.replaceAll('\n', eol) : '';
  for (const index of own) {
    const isReplaced = table && index === own[0];
    sections[index] = isReplaced ? written : '';
    if (!isReplaced) sections[index - 1] = sections[index - 1]?.replace(/(?<=^|\n)\r?\n$/, '') ?? '';
  }
  const edited = own.length > 0 || !table ? sections.join('') : (text && text + eol) + written;

  const before = readToml(text);
  try {
    const after = readToml(edited);
    const isRight = isDeepStrictEqual(structuredClone(tableIn(after)), structuredClone(table));
    if (isRight && without(after, group, name) === without(before, group, name)) {
      return mark + (lacksLastEnd ? edited.replace(/\r?\n$/, '') : edited);
    }
  } catch {
    // The message below covers it.
  }
  throw new PlainError(`"${group}" is written inline or with dotted keys. Give each server a [${group}.NAME] table`);
}
