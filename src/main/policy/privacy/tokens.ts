import { isPlainWord, simplify } from './cues';
import { type Page, type PrivateKind, spansOf, type Value, valueAt } from './page';

// Each pattern either starts at a fixed word or refuses to start inside a run, which keeps the time linear.
const TOKENS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|npm_|ck_|hf_)[\w-]{16,}/g,
  /(?<![\w-])ya29\.[\w.-]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
];

const SECRET_KEYS =
  'password|passwd|passcode|passphrase|pwd|secret|token|api[_-]?key|(?:access|private|secret)[_-]?key|credentials?|' +
  'session[_-]?id|sessid|cvv|cvc|(?<![a-z]|boarding )pass';

/** In each, the first group is the name that stays, and the rest is the value that goes. */
const NAMED_VALUES = [
  /(\b(?:(?:set-)?cookies?|authorization)\\?["']?[ \t]{0,4}[:=][ \t]{0,4}\\?["']?)(?=[^\s"'\]])(?!\[redacted\])[^\r\n]+/gi,
  /(\bbearer[ \t]{1,4})(?=[a-z]{0,40}[\d._~+/=-][\w.~+/=-])[\w.~+/=-]{8,}/gi,
  new RegExp(
    `((?:${SECRET_KEYS})\\\\?["']?[ \\t]{0,4}[:=][ \\t]{0,4}\\\\?")(?!\\s)(?:[^"\\\\\\r\\n]|\\\\[^"\\r\\n])+`,
    'gi',
  ),
  new RegExp(`((?:${SECRET_KEYS})["']?[ \\t]{0,4}[:=][ \\t]{0,4}')[^'\\r\\n]+`, 'gi'),
  new RegExp(`((?:${SECRET_KEYS})\\\\?["']?[ \\t]{0,4}[:=][ \\t]{0,4})(?!\\\\?["']|\\[redacted\\])[^\\s"&]+`, 'gi'),
  /([?&#](?:code|key|sig|signature|auth|otp|pin|sid|x-amz-signature)=)[^\s"'&#]+/gi,
  /(\bWIFI:[^\r\n]{0,200}?\bP:)(?:[^;\\\r\n]|\\.)+/g,
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,200}(?=@)/g,
];

/** Every pattern above needs one of these. Most screens have none, and need no closer look. */
const TELLTALE = new RegExp(
  `(?:${SECRET_KEYS}|cookies?|authorization)[\\\\"' \\t]{0,6}[:=]|[?&#][\\w-]{3,15}=|://\\S{0,400}@|` +
    'bearer|wifi:|eyj|-----|sk-|k_|gh._|_pat_|glpat-|xox|aiza|npm_|hf_|ya29|akia|asia[a-z\\d]{16}',
);

/** Keys and tokens by their shape, and values that a log or a URL gives under a telling name. */
export function findTokens(page: Page): Value[] {
  if (!TELLTALE.test(page.plain)) return [];
  const shaped = TOKENS.flatMap((pattern) => spansOf(pattern, page.raw)).map((span) => valueAt('token', span));
  const named = NAMED_VALUES.flatMap((pattern) => [...page.raw.matchAll(pattern)]).flatMap((match) => {
    const [all, name = ''] = match;
    const span = { start: match.index + name.length, end: match.index + all.length };
    const kind = /pass|pwd|^:|^wifi/i.test(name) ? 'password' : /cv[vc]/i.test(name) ? 'card' : 'token';
    const isWording = /:\s+$/.test(name) && readsAsWords(page.rawAt(span), kind);
    return isWording || ALREADY_HIDDEN.test(page.rawAt(span)) ? [] : valueAt(kind, span);
  });
  return [...shaped, ...named];
}

const ALREADY_HIDDEN = /^[•*●]+$|^\[[a-z]+(?:\]\W*)?$/;

/** On a screen, "Password: required" and "Cookies: we use them" are messages. */
function readsAsWords(value: string, kind: PrivateKind): boolean {
  if (kind === 'password')
    return isPlainWord(simplify(value).replace(/[.,]$/, '')) || /^(?:.{1,3}|\p{Lu}\p{Ll}+)$/u.test(value);
  if (/^[a-z]+$/.test(value)) return value.length < 8 || isPlainWord(value);
  return /^(?:\p{Lu}?\p{Ll}{1,15}|\p{Lu}{1,5})(?:[ ,.'’-]+\p{Ll}{1,15})*[.,]?$/u.test(value);
}
