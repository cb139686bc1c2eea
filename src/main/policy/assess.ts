import type { Case } from '../../shared/case';
import { byGravity, type Kind } from '../../shared/verdict';
import type { Screen } from '../screen/model';
import { readPayment } from '../screen/money/payment';
import { type Action, type ActionOf, type SessionFacts, type ToolAction, targetOf } from './action';
import { assessInput } from './assess-input';
import { assessFingerprint } from './fingerprint';
import { isHistory } from './privacy/app-pages';
import { appsInView, shows } from './privacy/sight';
import { isProtectedPermission } from './settings';
import { mayPayOn } from './spend';
import { readUrl } from './url';

type Findings = Pick<Case, 'reach' | 'effect'> & Partial<Case>;

const FORCE_STOP =
  'This session did not open that app. A force-stop drops its alarms, reminders and notifications until it is opened again.';
const ARGUMENTS = 'It starts the app with arguments, which can make it act as a link can.';

/** What an action amounts to on this screen, before any profile has a say. */
export function assess(action: ToolAction, screen: Screen, facts: SessionFacts): Case {
  const view = viewOf(screen);
  const findings = findingsOf(action, screen, facts);
  const subject: Case = { version: 1, tool: action.tool, why: [], app: view.app, view, ...findings };
  const whyPrivate = (subject.reach === 'look' || subject.reach === 'input') && privacyOf(screen);
  if (whyPrivate) {
    subject.why.push(whyPrivate);
    if (!view.shade) view.private = true;
    if (subject.effect !== 'consequential' && subject.effect !== 'manage') subject.effect = 'private';
  }
  if (facts.carriedFrom !== undefined) {
    subject.why.unshift(`This carries text that was read in ${facts.carriedFrom}.`);
    subject.carries = true;
    subject.kinds = [...(subject.kinds ?? []), 'paste'];
    if (subject.effect !== 'manage') subject.effect = 'consequential';
  }
  const kinds = byGravity(subject.kinds ?? (subject.effect === 'consequential' ? ['unknown'] : []));
  if (kinds.includes('pay'))
    subject.payment = readPayment(screen, targetOf(action), action.kind === 'type' ? action.text : '', facts.written);
  if (kinds.includes('unknown') && (action.kind === 'fingerprint' || mayPayOn(screen))) subject.mayPay = true;
  return { ...subject, kinds: kinds.length > 0 ? kinds : undefined };
}

function privacyOf(screen: Screen): string | undefined {
  if (shows(screen.state, 'shade')) return 'The notification shade is open.';
  if (isHistory(screen)) return 'Notification history is open.';
  return screen.page?.match === 'unknown' ? 'The browser does not show which site this is.' : undefined;
}

function viewOf({ state, elements }: Screen): Case['view'] {
  const apps = [...appsInView(state), ...elements.map(({ app }) => app)];
  return {
    app: state.app || undefined,
    system: state.surface !== 'app',
    showing: [...new Set(apps)].filter((app) => app !== '' && app !== state.app),
    locked: state.locked,
    shade: shows(state, 'shade'),
    recents: shows(state, 'recents'),
  };
}

function findingsOf(action: Action, screen: Screen, { launched, ownApp, limitsSpending }: SessionFacts): Findings {
  switch (action.kind) {
    case 'look':
      return { reach: 'look', effect: 'observe', page: screen.page };
    case 'list-apps':
      return { reach: 'list', effect: 'observe', app: undefined };
    case 'press':
      if (action.key === 'home' || action.key === 'back') return { reach: action.key, effect: 'interact' };
      return { reach: 'input', ...assessInput(action, screen, limitsSpending) };
    case 'tap':
    case 'swipe':
    case 'type':
      return { reach: 'input', ...assessInput(action, screen, limitsSpending) };
    case 'launch-app':
      if (!action.arguments?.length) return { reach: 'launch', effect: 'interact', app: action.app };
      return { reach: 'launch', effect: 'consequential', kinds: ['link'], why: [ARGUMENTS], app: action.app };
    case 'stop-app':
      if (action.app === screen.state.app || launched?.has(action.app)) {
        return { reach: 'app', effect: 'interact', app: action.app };
      }
      return { reach: 'app', effect: 'consequential', kinds: ['install'], why: [FORCE_STOP], app: action.app };
    case 'open-url': {
      const { scheme, host } = readUrl(action.url);
      const url = { scheme, host, typed: false };
      return {
        reach: 'phone',
        effect: 'consequential',
        kinds: ['link'],
        why: ['It opens a URL.'],
        app: action.handler,
        url,
      };
    }
    case 'read-clipboard':
      return { reach: 'phone', effect: 'private', why: ['It reads the clipboard.'] };
    case 'write-clipboard':
      return { reach: 'phone', effect: 'private', why: ['It replaces what is on the clipboard.'] };
    case 'read-logs':
      return {
        reach: 'phone',
        effect: 'private',
        why: ['It reads logs, which can hold personal data.'],
        app: action.app,
      };
    case 'record-screen':
      return { reach: 'look', effect: 'private', why: ['It records the screen.'], page: screen.page };
    case 'set-device':
      if ((action.settings.location ?? action.settings.network ?? action.settings.airplaneMode) === undefined)
        return { reach: 'phone', effect: 'interact' };
      return { reach: 'phone', effect: 'manage', why: ["It changes the phone's location or network."] };
    case 'fingerprint':
      return assessFingerprint(action.app, screen);
    case 'add-file': {
      const why = ['It puts a file from this computer on the phone, where apps can read it.'];
      return { reach: 'phone', effect: 'manage', why, manage: { action: 'add_file' } };
    }
    case 'manage-app':
      return manageFindings(action, ownApp);
  }
}

const MANAGING: Record<ActionOf<'manage-app'>['action'], { kinds: Kind[]; why: string[] }> = {
  install: { kinds: ['install'], why: ['It installs an app.'] },
  uninstall: { kinds: ['delete', 'install'], why: ['It removes an app and its data.'] },
  clear_data: { kinds: ['delete'], why: ["It erases an app's data."] },
  grant: { kinds: ['grant'], why: ['It gives an app a permission.'] },
  revoke: { kinds: [], why: ['It takes a permission from an app.'] },
};

function manageFindings({ action, app, permission }: ActionOf<'manage-app'>, ownApp: string | undefined): Findings {
  const refusal =
    action === 'grant' && isProtectedPermission(permission ?? '')
      ? 'That permission controls protected settings, so no profile grants it.'
      : undefined;
  const { kinds, why } = MANAGING[action];
  const resetsOwnApp = app === ownApp && ['clear_data', 'grant', 'revoke'].includes(action);
  const manage = { action, permission, ...(resetsOwnApp && { ownApp: true }) };
  return { reach: 'app', effect: 'manage', kinds, why: [...why], app, manage, refusal };
}
