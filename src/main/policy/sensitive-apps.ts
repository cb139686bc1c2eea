import kinds from '../../../resources/apps/kinds.json';
import sensitive from '../../../resources/apps/sensitive.json';
import names from '../../../resources/apps/sensitive-names.json';
import type { AppTrait, Handled } from '../../shared/app-access';
import type { App } from '../../shared/device';
import { idWords, matchesAny } from './text';

export const LISTED = new Set(
  sensitive.sources.flatMap((source) => Object.values(source.apps).flat()).map((id) => id.toLowerCase()),
);

/** Shops, messengers, tickets and door keys take payments or use NFC too, so those two signs are not certain. */
const SIGNS: Record<Handled, { certain: boolean; reason: string }> = {
  otpauth: { certain: true, reason: 'it sets up one-time codes' },
  bitcoin: { certain: true, reason: 'it opens Bitcoin payment links' },
  credentials: { certain: true, reason: 'it keeps passwords or passkeys' },
  autofill: { certain: true, reason: 'it fills in passwords for other apps' },
  upi: { certain: false, reason: 'it opens UPI payment links' },
  contactless: { certain: false, reason: 'it can act as a contactless card' },
};

/** Every look asks about the same few ids many times. Logs can name any number, so this is emptied when full. */
const judged = new Map<string, boolean>();
const MOST_JUDGED = 4096;

/** Whether an app is for banking, payments, a wallet, passwords or authentication, by its id or by what it handles. */
export function isSensitive(app: string, traits: AppTrait[] = []): boolean {
  if (isListed(app)) return true;
  return !traits.includes('launcher') && (hasSensitiveId(app) || signsOf(app, traits).some(({ certain }) => certain));
}

export function handlesPayments(app: string, traits: AppTrait[]): boolean {
  return signsOf(app, traits).some(({ certain }) => !certain);
}

/** It errs towards a warning, which costs the person one question. */
export function whyLikelyBank({ id, name }: App, traits: AppTrait[]): string | undefined {
  const reason =
    signsOf(id, traits)[0]?.reason ??
    (isListed(id) ? 'it is on the built-in list of sensitive apps' : undefined) ??
    (soundsLikeBank(name) ? 'its name suggests so' : undefined) ??
    (soundsLikeBank(tellingPartOf(id)) ? 'its id suggests so' : undefined);
  return reason && `This may be a banking, payment or password app: ${reason}.`;
}

function isListed(app: string): boolean {
  const id = app.toLowerCase();
  return LISTED.has(id) || LISTED.has(id.replace(/\.(beta|debug|dev|nightly|fdroid)$/, ''));
}

/** Browsers, Google Play services and some messengers handle these among much else, so it says nothing of them. */
function signsOf(app: string, traits: AppTrait[]): (typeof SIGNS)[Handled][] {
  const signs = traits.flatMap((trait) => (trait === 'launcher' || trait === 'system' ? [] : SIGNS[trait]));
  return signs.length > 0 && matchesAny([...kinds.browser, ...names.generalApps], app) ? [] : signs;
}

function hasSensitiveId(app: string): boolean {
  if (judged.size >= MOST_JUDGED) judged.clear();
  const answer = judged.get(app) ?? hasWord(names.sensitive, tellingPartOf(app));
  judged.set(app, answer);
  return answer;
}

/** An id without what is known to mislead: a maker called OTP, or a "pay" that marks the paid edition. */
function tellingPartOf(app: string): string {
  return matchesAny(names.ordinaryApps, app) ? '' : app.replace(/^\w+\.otp\./i, '');
}

function soundsLikeBank(text: string): boolean {
  return hasWord(names.sensitive, text) || hasWord(names.likely, text);
}

function hasWord({ words, patterns }: typeof names.sensitive, text: string): boolean {
  const lower = text.toLowerCase();
  if ([...idWords(text), ...idWords(lower)].some((word) => words.includes(word))) return true;
  const rest = names.innocent.reduce((left, word) => left.replaceAll(word, '.'), lower.replace(/[_-]/g, ''));
  return rest.split(/[^\p{L}\p{M}]+/u).some((word) => matchesAny(patterns, word));
}
