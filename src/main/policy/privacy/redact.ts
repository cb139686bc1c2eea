import { mentionsCode } from './codes';

const HIDDEN = '[redacted]';

/** How far from a number the word "code" may stand. */
const CODE_REACH = 60;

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

const DIGIT_GROUPS = /(?<![\p{sc=Latin}\d]|\d\.)\d+(?:[ \u00a0-]\d+)*/gu;
const SHORT_NUMBER =
  /(?<![\p{sc=Latin}\p{Nd}_#$€£¥₹/]|\p{Nd}[.,:-])(?:\p{Nd}{3}[ -]\p{Nd}{3}|\p{Nd}{4,8})(?![\p{sc=Latin}\p{Nd}_/]|[.,:-]\p{Nd})/gu;
/** Letters with digits are common in logs, so they count only right after the words that announce them. */
const MIXED_CODE = /(?<=(?:[Cc]ode|OTP)(?: is|:| is:) )(?=[A-Z]{0,7}\d)[A-Z\d]{5,8}\b/g;

/** Every pattern above needs one of these. Most of what is stored is a few plain words, which need no closer look. */
const TELLTALE = /[\p{Nd}:=_~+/-]|\.\S|\w{20}/u;

/** Hides tokens, cookies, card numbers and one-time codes in text that is to be stored. It goes by shape. */
export function redact(text: string): string {
  if (!TELLTALE.test(text)) return text;
  const withoutTokens = TOKENS.reduce((rest, pattern) => rest.replace(pattern, HIDDEN), text);
  const withoutValues = NAMED_VALUES.reduce((rest, pattern) => rest.replace(pattern, `$1${HIDDEN}`), withoutTokens);
  return withoutValues.replace(DIGIT_GROUPS, hideCards).split('\n').map(hideCodes).join('\n');
}

/** A card number may have other numbers on either side, such as its expiry date. */
function hideCards(run: string): string {
  if (run.length < 13) return run;
  const parts = run.split(/(\D)/);
  const kept: string[] = [];
  for (let start = 0; start < parts.length; start += 2) {
    const end = cardEnd(parts, start);
    kept.push(end === undefined ? (parts[start] ?? '') : HIDDEN);
    start = end ?? start;
    kept.push(parts[start + 1] ?? '');
  }
  return kept.join('');
}

function cardEnd(parts: string[], start: number): number | undefined {
  let digits = '';
  for (let end = start; digits.length < 19 && (parts[end]?.length ?? 0) >= (digits ? 1 : 4); end += 2) {
    digits += parts[end];
    if (/^[2-6]\d{12,18}$/.test(digits) && passesLuhn(digits)) return end;
  }
  return undefined;
}

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** In a snapshot, the code often stands on the line after the words that announce it. */
function hideCodes(line: string, index: number, lines: string[]): string {
  const announced = (): boolean => line.length < CODE_REACH && mentionsCode(lines[index - 1]?.slice(-CODE_REACH) ?? '');
  const hide = (code: string, at: number, text: string): string => {
    const near = text.slice(Math.max(0, at - CODE_REACH), at + code.length + CODE_REACH);
    return !isLogHeader(text, at) && (mentionsCode(near) || announced()) ? HIDDEN : code;
  };
  return line.replace(SHORT_NUMBER, hide).replace(MIXED_CODE, hide);
}

/** The process and thread ids that open a logcat line are not codes. */
function isLogHeader(line: string, at: number): boolean {
  return at < 45 && at < (/^[\d-]{5,10} [\d:.]{12}[ \w]{1,30}? [VDIWEF] /.exec(line)?.[0].length ?? 0);
}
