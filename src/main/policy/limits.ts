import type { Case } from '../../shared/case';
import type { Profile } from '../../shared/profile';
import { isBlocked, isOutside } from './apps';
import { BLOCKED_IN_FRONT, BLOCKED_IN_VIEW, BLOCKED_SITE, LOCKED, RECENTS } from './privacy/sight';
import { isBlockedSite } from './sites';
import { paymentDoubt, paymentRefusal, spendLimitsOf } from './spend';

const WEB_SCHEMES = ['http', 'https'];

export const SITE_IS_BLOCKED = 'That site is blocked. Call ask_human to have the person do this step.';

function ignoresScreen({ reach }: Case): boolean {
  return reach === 'home' || reach === 'launch' || reach === 'list';
}

/** Why an action is denied above all rules. */
export function refusalOf(profile: Profile, subject: Case): string | undefined {
  if (subject.view.locked) return LOCKED;
  return (
    screenRefusal(profile, subject) ??
    appRefusal(profile, subject) ??
    siteRefusal(profile, subject) ??
    subject.refusal ??
    schemeRefusal(profile, subject) ??
    manageRefusal(profile, subject) ??
    paymentRefusal(profile, subject)
  );
}

function screenRefusal(profile: Profile, subject: Case): string | undefined {
  const { view, reach } = subject;
  if (ignoresScreen(subject)) return undefined;
  if (view.app && isBlocked(profile, view.app)) return BLOCKED_IN_FRONT;
  if (reach !== 'look' && reach !== 'input') return undefined;
  if (view.showing.some((app) => isBlocked(profile, app))) return BLOCKED_IN_VIEW;
  return view.recents ? RECENTS : undefined;
}

function appRefusal(profile: Profile, { app, reach }: Case): string | undefined {
  if (app === undefined || reach === 'home') return undefined;
  if (isBlocked(profile, app)) return 'That app is blocked. Call ask_human to have the person do this step.';
  if ((reach === 'launch' || reach === 'app') && isOutside(profile, app)) {
    return 'That app is not among the apps that this profile is limited to.';
  }
  return undefined;
}

function siteRefusal(profile: Profile, { page, url }: Case): string | undefined {
  if (url && isBlockedSite(profile, url.host)) return SITE_IS_BLOCKED;
  return page?.hosts.some((host) => isBlockedSite(profile, host)) ? BLOCKED_SITE : undefined;
}

function schemeRefusal(profile: Profile, { url }: Case): string | undefined {
  const schemes = [...WEB_SCHEMES, ...(profile.schemes ?? []).map((scheme) => scheme.toLowerCase())];
  if (!url || schemes.includes(url.scheme)) return undefined;
  return `This profile opens only URLs with these schemes: ${schemes.join(', ')}.`;
}

export function allowsForOwnApp({ install }: Profile, { manage }: Case): boolean {
  return install?.ownApp === true && manage?.ownApp === true;
}

function manageRefusal(profile: Profile, subject: Case): string | undefined {
  if (allowsForOwnApp(profile, subject)) return undefined;
  const [{ install }, { manage }] = [profile, subject];
  if ((manage?.action === 'install' || manage?.action === 'add_file') && !install?.folders?.length) {
    return 'This profile lists no folder that apps or files may come from.';
  }
  if (manage?.action === 'grant' && !install?.permissions?.includes(manage.permission ?? '')) {
    return 'That permission is not among those that this profile lists.';
  }
  return undefined;
}

/** Why an action is at best asked about, whatever the rules and grants say. */
export function doubtsOf(profile: Profile, subject: Case): string[] {
  const [limit] = Object.values(spendLimitsOf(profile));
  return [subject.doubt, appDoubt(profile, subject), paymentDoubt(limit, subject)].filter(
    (doubt) => doubt !== undefined,
  );
}

function appDoubt(profile: Profile, subject: Case): string | undefined {
  const { app, view } = subject;
  if (ignoresScreen(subject)) return undefined;
  if (!view.app) return 'The phone does not say which app is in front.';
  if (app === undefined) return profile.apps?.only && 'This may reach an app that the profile does not list.';
  const implied = view.system && app === view.app;
  return !implied && isOutside(profile, app) ? 'This app is not among those that the profile lists.' : undefined;
}
