import { CST, type Document, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseAllDocuments, visit } from 'yaml';
import { messageOf } from '../../../shared/errors';
import { LARGEST_FLOW } from '../../../shared/flow';
import { FlowError } from './problems';

const MOST_ALIASES = 100;
/** The start of a line, up to the end of the spaces after its key. */
const LEAD = /^[ \t\u00a0]*(?:-[ \t\u00a0]+)*(?:\w+:[ \t\u00a0]+)?/gm;
/** Tried first, since it keeps the order of indents whatever the editor's width was. */
const WIDEST_TAB = 8;

export interface YamlDocument {
  /** Every scalar in it is text. */
  value: unknown;
  /** The line of the key or item at `path`, or else of the nearest thing around it. */
  lineOf(path: PropertyKey[]): number;
}

export function readYaml(source: string, file: string): YamlDocument[] {
  const refusal = (line: number, text: string): FlowError => new FlowError([{ file, line, text }]);
  if (source.length > LARGEST_FLOW) throw refusal(1, `the file is over ${LARGEST_FLOW / 1024} KB. Split the flow`);
  if (source.includes('\0')) throw refusal(1, 'the file is not UTF-8 text. Save it as UTF-8');
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const first = read(withSpaces(text, WIDEST_TAB));
  if (Array.isArray(first)) return first;
  const narrower = text.includes('\t') && [4, 2].map((width) => read(withSpaces(text, width))).find(Array.isArray);
  if (narrower) return narrower;
  if (/^\s*```/.test(text)) throw refusal(1, 'the file is in a Markdown fence. Remove the lines that start with ```');
  throw refusal(first.line, first.text);
}

function read(text: string): YamlDocument[] | { line: number; text: string } {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const documents: YamlDocument[] = [];
  const options = { schema: 'failsafe', merge: true, lineCounter, prettyErrors: false, logLevel: 'error' } as const;
  for (const document of parseAllDocuments(text, options)) {
    const [fault] = [...document.errors, ...document.warnings];
    if (fault) return { line: lineAt(fault.pos[0]), text: `this is not valid YAML. ${fault.message}` };
    const lineOf = (path: PropertyKey[]): number => lineAt(offsetOf(document, path));
    markUnquoted(document);
    try {
      const value: unknown = document.toJS({ maxAliasCount: MOST_ALIASES });
      // It throws on an alias inside its own anchor.
      JSON.stringify(value);
      documents.push({ value, lineOf });
    } catch (error) {
      return {
        line: lineOf([]),
        text: `the aliases from here on cannot be followed. ${messageOf(error).split('\n')[0]}`,
      };
    }
  }
  return documents;
}

/** Puts spaces for the tabs and no-break spaces that an editor or a web page left in a line's layout. */
function withSpaces(text: string, tabWidth: number): string {
  if (!/[\t\u00a0]/.test(text)) return text;
  const kept = textBlocksOf(text);
  return text.replace(LEAD, (lead, offset: number) => {
    if (!/[\t\u00a0]/.test(lead) || kept.some(([from, to]) => from <= offset && offset < to)) return lead;
    const spaced = lead.replaceAll('\u00a0', ' ');
    const indented = spaced.replace(/^[ \t]+/, (indent) => indent.replaceAll('\t', ' '.repeat(tabWidth)));
    return indented.replaceAll('\t', ' ');
  });
}

/** Where the quoted and block texts are, in which every character counts. */
function textBlocksOf(text: string): [number, number][] {
  const ranges: [number, number][] = [];
  let [offset, isBlock] = [0, false];
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === 'scalar' || type === 'doc-mode' || type === 'flow-error-end') continue;
    const isText = isBlock && type !== 'newline' && offset > 0 && text[offset - 1] === '\n';
    if (isText || type?.endsWith('quoted-scalar')) ranges.push([offset, offset + token.length]);
    isBlock = type === 'block-scalar-header' || (isBlock && !isText);
    offset += token.length;
  }
  return ranges;
}

/** An app gets the launch argument 5 as a number and "5" as text, so there alone the quotes matter. */
function markUnquoted(document: Document): void {
  visit(document, {
    Pair(_, { key, value: values }) {
      if (!isScalar(key) || key.value !== 'arguments' || !isMap(values)) return;
      for (const pair of values.items) {
        const unquoted = isScalar(pair.value) && pair.value.type === 'PLAIN' ? String(pair.value.value) : '';
        if (/^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/i.test(unquoted)) pair.value = document.createNode({ unquoted });
      }
    },
  });
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const [around, last] = [path.slice(0, -1), path.at(-1)];
  const parent = document.getIn(around, true);
  const inMap = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && key.value === last)?.key;
  const node = isSeq(parent) ? parent.items[Number(last)] : inMap;
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, around);
}
