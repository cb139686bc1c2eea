import { isPlainWord } from './cues';
import { type Page, spansOf, type Value, valueAt } from './page';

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
  'session[_-]?id|sessid|cvv|cvc';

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
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,200}(?=@)/g,
];

/** Every pattern above needs one of these. Most screens have none, and need no closer look. */
const TELLTALE = /[=_]|[a-z"'][ \t]{0,4}:|bearer|eyj|-----|sk-|glpat-|xox|aiza|ya29|akia|asia/;

/** Keys and tokens by their shape, and values that a log or a URL gives under a telling name. */
export function findTokens({ raw, plain }: Page): Value[] {
  if (!TELLTALE.test(plain)) return [];
  const shaped = TOKENS.flatMap((pattern) => spansOf(pattern, raw)).map((span) => valueAt('token', span));
  const named = NAMED_VALUES.flatMap((pattern) => [...raw.matchAll(pattern)]).flatMap(
    ({ 0: all, 1: name = '', index }) => {
      const span = { start: index + name.length, end: index + all.length };
      const value = plain.slice(span.start, span.end);
      // On a screen, "Password: required" is a message, and bullets give nothing away.
      if (/^[•*●]+$|^\[\w+\]$/.test(value) || (/:\s+$/.test(name) && isPlainWord(value.replace(/[.,]$/, ''))))
        return [];
      return valueAt(/pass|pwd|^:/i.test(name) ? 'password' : /cv[vc]/i.test(name) ? 'card' : 'token', span);
    },
  );
  return [...shaped, ...named];
}
