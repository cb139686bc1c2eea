import { isAlias, isMap, isScalar, parseAllDocuments, type Scalar, visit } from 'yaml';
import { SHORTEST_SECRET } from '../observe/known-values';
import { withoutPasswordShapes } from '../policy/privacy/entry';
import { REDACTED } from '../screen/mask';

const TYPING = ['inputText', 'setClipboard'];
const VALUE_MAPS = ['env', 'arguments'];
const PLACEHOLDER = /\$\{[^}'"`]*\}/;
const QUOTED = /(["'`])((?:\\.|(?!\1)[^\\\n])*)\1/g;
const SECRET_NAME = /pass(?:word|wd|code|phrase|\b)|pwd|secret|token|key\b|credential|authorization|otp|pin\b/;
/** As in `password = "…"`, `"token": "…"` or `pin: 1234`, in a script or a comment. */
const ASSIGNED = new RegExp(
  `((?:${SECRET_NAME.source})\\w{0,40}["'\\]]{0,2} {0,9}[:=] {0,9})(?:"[^"$\\n][^"\\n]*"|'[^'\\n]+'|\`[^\`]+\`|\\d+\\b)`,
  'gi',
);

const isScript = (path: string): boolean => /\.[cm]?js$/i.test(path);

/** What a flow would type, and the values under any `env` or launch `arguments`. */
function valuesIn(source: string): Scalar[] {
  const found = new Set<Scalar>();
  for (const document of parseAllDocuments(source, { schema: 'failsafe', logLevel: 'silent' })) {
    const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
    visit(document, {
      Pair(_, { key, value }) {
        const [name, node] = [String(resolved(key)), resolved(value)];
        if (!VALUE_MAPS.includes(name) && !TYPING.includes(name)) return;
        const pairs = isMap(node)
          ? node.items.filter((pair) => VALUE_MAPS.includes(name) || String(pair.key) === 'text')
          : [];
        for (const each of [node, ...pairs.map((pair) => resolved(pair.value))]) if (isScalar(each)) found.add(each);
      },
    });
  }
  return [...found];
}

function mayShow(value: string, recorded: ReadonlySet<string>): boolean {
  const fixed = value.split(PLACEHOLDER);
  if (/^(?:true|false|\s*)$/.test(fixed.join('')) || recorded.has(value)) return true;
  return fixed.length > 1 && recorded.values().some((text) => fixed.every((part) => text.includes(part)));
}

/**
 * Hides what could be a password in a flow's files and in what is said of its run. Only the field that a text is typed
 * into shows what it is, so a parameter, or a text to type, is hidden unless an action has already recorded it.
 */
export class FlowValues {
  readonly #files: ReadonlyMap<string, string>;
  /** By file, the values that no action has recorded yet. */
  readonly #places = new Map<string, Scalar[]>();
  #parameters: string[];
  #hidden: string[] = [];

  constructor(files: ReadonlyMap<string, string>, parameters: string[], recorded: ReadonlySet<string>) {
    this.#files = new Map([...files].map(([path, text]) => [path, text.replace(/\r\n?/g, '\n')]));
    for (const [path, text] of this.#files) this.#places.set(path, isScript(path) ? [] : valuesIn(text));
    this.#parameters = parameters;
    this.reveal(recorded);
  }

  /** Stops hiding the values that are among these recorded texts. */
  reveal(recorded: ReadonlySet<string>): void {
    const isHidden = (value: unknown): boolean => !mayShow(String(value), recorded);
    for (const [path, places] of this.#places)
      this.#places.set(
        path,
        places.filter(({ value }) => isHidden(value)),
      );
    this.#parameters = this.#parameters.filter(isHidden);
    const written = [...this.#places.values()].flat().map(({ value }) => String(value));
    this.#hidden = [...written, ...this.#parameters].sort((a, b) => b.length - a.length);
  }

  /** A short value would match all over, so it is hidden only as the whole of a quotation. */
  hide(text: string): string {
    const isHidden = (inside: string): boolean =>
      this.#hidden.includes(inside) || withoutPasswordShapes(inside.replace(/\$\{.*\}/, ''), '\0') === '\0';
    return this.#hidden
      .filter(({ length }) => length >= SHORTEST_SECRET)
      .reduce((rest, value) => rest.replaceAll(value, REDACTED), text)
      .replace(ASSIGNED, `$1"${REDACTED}"`)
      .replace(QUOTED, (whole, mark, inside) => (isHidden(inside) ? mark + REDACTED + mark : whole));
  }

  /** Its lines keep their numbers. */
  file(path: string): string {
    const places = (this.#places.get(path) ?? []).flatMap(({ range }) => (range ? [range] : []));
    const text = places
      .sort(([a], [b]) => b - a)
      .reduce(
        (rest, [start, end]) =>
          rest.slice(0, start) + REDACTED + rest.slice(start, end).replace(/[^\n]/g, '') + rest.slice(end),
        this.#files.get(path) ?? '',
      );
    return this.hide(text).replace(/(?<=(?:^|\s)(?:#|\/\/) ).*/gm, (comment) =>
      withoutPasswordShapes(comment, REDACTED),
    );
  }
}
