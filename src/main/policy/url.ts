import { domainToASCII, domainToUnicode } from 'node:url';
import { parse } from 'tldts';
import { PlainError } from '../../shared/errors';

const LONGEST_URL = 8192;

interface ReadUrl {
  /** The form that was judged. Open this one: a phone may split the original text differently. */
  href: string;
  scheme: string;
  /** In lower case and punycode, with no trailing dot. Empty for a URL such as `tel:123`. */
  host: string;
  warnings: string[];
}

export function readUrl(text: string): ReadUrl {
  if (text.length > LONGEST_URL) throw new PlainError(`The URL is longer than ${LONGEST_URL} characters.`);
  if (/\p{Cc}/u.test(text.trim())) throw new PlainError('The URL holds a line break or another control character.');
  const url = URL.parse(text.trim());
  if (!url) throw new PlainError('That is not a whole URL. Give one such as https://example.com/page.');
  const host = normalHost(url.hostname);
  return { href: url.href, scheme: url.protocol.slice(0, -1), host, warnings: warningsOf(url, host) };
}

function normalHost(host: string): string {
  return (domainToASCII(host) || host.toLowerCase()).replace(/(?<!\.)\.+$/, '');
}

function warningsOf(url: URL, host: string): string[] {
  const { isIp, domain, subdomain } = parse(host);
  const disguised = /\.(com|org|net|gov|co\.uk)([.-]|$)/.test(subdomain ?? '');
  return [
    (url.username || url.password) && `What stands before the @ is not the site. This goes to ${host}.`,
    domainToUnicode(host) !== host &&
      host.includes('xn--') &&
      `The host has letters that can imitate others, so it is shown as punycode: ${host}.`,
    disguised && `The host starts like another site's, but belongs to ${domain}.`,
    isIp && 'The host is a bare IP address.',
    url.protocol === 'http:' && 'The connection is not encrypted.',
  ].filter((warning): warning is string => Boolean(warning));
}

/**
 * `*.example.com` matches the names under example.com, and `example.com` that name alone.
 * With `wide`, for rules that restrict, either form matches both.
 */
export function matchesHost(pattern: string, host: string, wide: boolean): boolean {
  if (pattern === '*') return host !== '';
  const under = pattern.startsWith('*.');
  const name = normalHost(under ? pattern.slice(2) : pattern);
  return ((wide || !under) && host === name) || ((wide || under) && host.endsWith(`.${name}`));
}

/** The host that a browser would go to for the text in its address bar, unless it would search for it. */
export function addressHost(text: string): string | undefined {
  const address = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .trim()
    .replace(/^(?:view-source:|blob:|filesystem:)+/i, '');
  const [, scheme, authority = '', after] = /^(https?:[/\\]*)?([^/\\?#]*)(.?)/is.exec(address) ?? [];
  // The colon ends another scheme, as in chrome://history.
  if (/\s|:$/.test(authority) || authority.length > LONGEST_URL) return undefined;
  const host = URL.parse(`https://${authority}`)?.hostname;
  const isAddress = host?.includes('.') || host === 'localhost' || scheme || after === '/' || /:\d+$/.test(authority);
  return host && isAddress ? normalHost(host) : undefined;
}
