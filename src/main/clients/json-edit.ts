// jsonc-parser's own `modify` lays out the neighbouring lines anew and drops their comments. These edits only splice.
import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { PlainError } from '../../shared/errors';

/** The scanner reads a byte order mark as a stray symbol. A space keeps every offset. */
const scannable = (text: string): string => text.replace(/^\ufeff/, ' ');

export const lineEndOf = (text: string): string => /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(scannable(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split(/\r\n|\n|\r/).length;
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    throw new PlainError(`line ${line}: ${cause.toLowerCase()}`);
  }
  if (root && root.type !== 'object') throw new PlainError('it does not hold a JSON object');
  return root;
}

export function readJson(text: string): Record<string, unknown> {
  const root = treeOf(text);
  // The parser's objects have no prototype.
  return root ? structuredClone(getNodeValue(root)) : {};
}

function propertyOf(object: Node, key: string): Node | undefined {
  if (object.type !== 'object') throw new PlainError(`what should hold "${key}" is not an object`);
  const [property, twin] = object.children?.filter(({ children }) => children?.[0]?.value === key) ?? [];
  if (twin) throw new PlainError(`it has "${key}" twice`);
  return property;
}

/** The deepest value along a path that is there, and the keys that are left. */
function walk(root: Node, path: string[]): { node: Node; rest: string[] } {
  const [key, ...deeper] = path;
  const value = key === undefined ? undefined : propertyOf(root, key)?.children?.[1];
  return value ? walk(value, deeper) : { node: root, rest: path };
}

const splice = (text: string, start: number, end: number, put = ''): string =>
  text.slice(0, start) + put + text.slice(end);

const endOf = (node: Node): number => node.offset + node.length;

function lineStart(text: string, offset: number): number {
  return Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1)) + 1;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
}

const indentUnit = (text: string): string => /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';

function laidOut(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEndOf(text) + indent);
}

/** The offset of the first token in a range that is one of these characters. A comment is one token. */
function findToken(text: string, start: number, end: number, characters: string): number | undefined {
  const scanner = createScanner(text);
  scanner.setPosition(start);
  while (scanner.getPosition() < end) {
    scanner.scan();
    if (characters.includes(text.charAt(scanner.getTokenOffset()))) return scanner.getTokenOffset();
  }
  return undefined;
}

/** Puts a member first in an object or array, where no other line needs a new comma. */
function prepend(text: string, container: Node, label: string, value: unknown): string {
  const inside = container.offset + 1;
  const [first] = container.children ?? [];
  const lineEnd = findToken(text, inside, first?.offset ?? endOf(container), '\r\n');
  if (first && lineEnd === undefined) return splice(text, inside, inside, `${label}${JSON.stringify(value)},`);
  const outer = indentAt(text, container.offset);
  const indent = first ? indentAt(text, first.offset) : outer + indentUnit(text);
  const member = lineEndOf(text) + indent + label + laidOut(text, value, indent) + (first ? ',' : '');
  if (lineEnd !== undefined) return splice(text, lineEnd, lineEnd, member);
  return splice(text, inside, inside, member + lineEndOf(text) + outer);
}

/** Takes out a member, its comma and the line that it leaves empty. Comments around it stay. */
function cut(text: string, member: Node): string {
  const container = member.parent as Node;
  const siblings = container.children ?? [];
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(member) + step]);
  const commaAfter = findToken(text, endOf(member), next?.offset ?? endOf(container), ',');
  let rest = commaAfter === undefined ? text : splice(text, commaAfter, commaAfter + 1);
  const line = lineStart(text, member.offset);
  const isAlone = /^[ \t]*$/.test(text.slice(line, member.offset)) && /^[ \t]*[\r\n]/.test(rest.slice(endOf(member)));
  const start = isAlone ? line - (text.startsWith('\r\n', line - 2) ? 2 : 1) : member.offset;
  rest = splice(rest, start, endOf(member));
  if (previous && commaAfter === undefined) {
    const comma = findToken(text, endOf(previous), member.offset, ',') as number;
    return splice(rest, comma, comma + 1);
  }
  const inside = container.offset + 1;
  const closer = endOf(container) - 1 - (text.length - rest.length);
  return rest.slice(inside, closer).trim() ? rest : splice(rest, inside, closer);
}

/** Sets the value at a path, adding the objects that lead to it. `undefined` removes it. */
export function setJson(text: string, path: string[], value: unknown): string {
  const root = treeOf(text);
  if (!root) {
    const eol = lineEndOf(text);
    return value === undefined
      ? text
      : setJson(`${text}${/[^\ufeff\r\n]$/.test(text) ? eol : ''}{}${eol}`, path, value);
  }
  const { node, rest } = walk(root, path);
  const [key, ...deeper] = rest;
  if (value === undefined) return key === undefined ? cut(text, node.parent as Node) : text;
  if (key === undefined)
    return splice(text, node.offset, endOf(node), laidOut(text, value, indentAt(text, node.offset)));
  const nested = deeper.reduceRight((inner, outer) => ({ [outer]: inner }), value);
  return prepend(text, node, `${JSON.stringify(key)}: `, nested);
}

/** Adds an item to the list at a path, or removes it. */
export function setJsonItem(text: string, path: string[], item: string, present: boolean): string {
  const root = treeOf(text);
  const found = root && walk(root, path);
  if (!found || found.rest.length > 0) return present ? setJson(text, path, [item]) : text;
  if (found.node.type !== 'array') throw new PlainError(`"${path.join('.')}" is not a list`);
  const member = found.node.children?.find(({ value }) => value === item);
  if (present) return member ? text : prepend(text, found.node, '', item);
  return member ? cut(text, member) : text;
}
