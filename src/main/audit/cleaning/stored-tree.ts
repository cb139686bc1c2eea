/** A label or a value of a stored tree, and where it stands there with its quotes. */
export interface TreeText {
  start: number;
  end: number;
  text: string;
}

/** A longer text was stored in pieces of this many characters, which may split a private value. */
const PIECE = 1000;
const BETWEEN_PIECES = /^(?:\n\[\w+\] continued)? (?:value=)?$/;
const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

function unquoted(quoted: string): string {
  return quoted.replace(/\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|(.))/g, (_, point, unit, sign) =>
    sign ? (ESCAPES[sign] ?? sign) : String.fromCodePoint(Number.parseInt(point ?? unit, 16)),
  );
}

/** The texts that the screen showed, in reading order. */
export function textsOfTree(tree: string): TreeText[] {
  const texts: TreeText[] = [];
  let goesOn = false;
  for (const { 0: whole, 1: quoted = '', index } of tree.matchAll(/"((?:[^"\\\n]|\\.)*)"/g)) {
    const piece = { start: index, end: index + whole.length, text: unquoted(quoted) };
    const last = texts.at(-1);
    if (last && goesOn && BETWEEN_PIECES.test(tree.slice(last.end, index))) {
      last.end = piece.end;
      last.text += piece.text;
    } else texts.push(piece);
    goesOn = [...piece.text].length === PIECE;
  }
  return texts;
}

/** The tree with those of its texts replaced that `change` changes. */
export function rewriteTree(tree: string, change: (texts: string[]) => string[]): string {
  const texts = textsOfTree(tree);
  const changed = change(texts.map(({ text }) => text));
  let [kept, from] = ['', 0];
  for (const [index, { start, end, text }] of texts.entries()) {
    if (changed[index] === text) continue;
    kept += tree.slice(from, start) + JSON.stringify(changed[index]);
    from = end;
  }
  return kept + tree.slice(from);
}

/** A tree opens with such a sentence for each part of the screen that it does not describe. */
export function hasGaps(tree: string): boolean {
  return /^[^[].*\bscreenshot\b/m.test(tree);
}
