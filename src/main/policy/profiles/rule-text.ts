import { createScanner, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { Rule } from '../../../shared/profile';

// These change only the characters of one rule in a valid profile. jsonc-parser's own `modify` lays out the lines
// around an edit anew, and drops the comments beside an item that it removes.

function treeOf(text: string): { root: Node; rules?: Node } {
  const root = parseTree(text.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true }) as Node;
  return { root, rules: findNodeAtLocation(root, ['rules']) };
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** The line break and the indent before a node, if it starts its line. */
function breakBefore(text: string, { offset }: Node): string | undefined {
  return /(\r\n|\r|\n)[ \t]*$/.exec(text.slice(0, offset))?.[0];
}

/** Adds a last item to a list or an object, after any comment, and laid out like the item before it. */
function append(text: string, parent: Node, item: string): string {
  const last = parent.children?.at(-1);
  if (!last) return text.slice(0, parent.offset + 1) + item + text.slice(parent.offset + 1);
  const end = text.slice(0, endOf(parent) - 1).trimEnd().length;
  const between = text.slice(endOf(last), end);
  const gap = breakBefore(text, last) ?? (between.includes('//') ? '\n' : ' ');
  const added = commaAfter(text, last) === undefined ? `,${between}${gap}${item}` : `${between}${gap}${item},`;
  return text.slice(0, endOf(last)) + added + text.slice(end);
}

export function withRule(text: string, rule: Rule): string {
  const { root, rules } = treeOf(text);
  const json = JSON.stringify(rule, undefined, 1)
    .replace(/(?<=\[)\n *|\n *(?=])/g, '')
    .replace(/\n */g, ' ');
  return rules ? append(text, rules, json) : append(text, root, `"rules": [${json}]`);
}

export function withoutRule(text: string, place: number): string {
  const items = treeOf(text).rules?.children ?? [];
  const [before, item] = [items[place - 1], items[place]];
  if (!item) return text;
  const start = item.offset - (breakBefore(text, item) ?? (text[item.offset - 1] === ' ' ? ' ' : '')).length;
  // A line comment before the rule needs its line break, unless another follows the rule.
  const from = /^,?[\r\n]/.test(text.slice(endOf(item))) || !breakBefore(text, item) ? start : item.offset;
  const comma = commaAfter(text, item) ?? (before && commaAfter(text, before)) ?? -1;
  const kept = (a: number, b: number): string =>
    comma >= a && comma < b ? text.slice(a, comma) + text.slice(comma + 1, b) : text.slice(a, b);
  return kept(0, from) + kept(endOf(item), text.length);
}
