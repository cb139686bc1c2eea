import { type Consequence, headingOf } from '../../shared/consequence';
import type { DeviceSettings } from '../../shared/device';
import { directionOf } from '../../shared/geometry';
import { listed } from '../../shared/listed';
import { formatMoney, type Money } from '../../shared/money';
import type { Fact } from '../../shared/session';
import type { Verdict } from '../../shared/verdict';
import { type Action, type ActionOf, targetOf } from '../policy/action';
import { readUrl } from '../policy/url';
import type { Element, Screen } from '../screen/model';
import type { Payment } from '../screen/money/payment';
import { factsOf } from '../screen/render/facts';
import { describeElement } from '../screen/render/text';
import { quote } from '../screen/wording';
import { consequenceOf } from './consequence/consequence';
import type { DeviceInfo } from './context';

/** What a card and the record say of an action. */
export interface Description {
  /** In words taken from the phone: Tap "Send" in Messages. */
  summary: string;
  details?: Fact[];
  warnings?: string[];
}

export function nameOfAppInFront(device: DeviceInfo, { state: { app } }: Screen): string {
  return app ? device.appName(app) : 'an unknown app';
}

/** The words come from the action itself, so a card cannot say one thing while another runs. */
export function describeAction(action: Action, screen: Screen, device: DeviceInfo): Description {
  const where = nameOfAppInFront(device, screen);
  switch (action.kind) {
    case 'look':
      return { summary: action.purpose ?? `Read the screen in ${where}`, details: action.details };
    case 'list-apps':
      return { summary: 'List the apps on the phone' };
    case 'tap': {
      const verb = (action.count > 1 && 'Double-tap') || (action.holdMs > 0 && 'Press and hold') || 'Tap';
      const { element, link } = action.target;
      return { summary: `${verb} ${link ? `${quote(link)} within ` : ''}${nameOf(element)} in ${where}` };
    }
    case 'swipe':
      return { summary: describeSwipe(action, where) };
    case 'type':
      return {
        summary: describeTyping(action, where),
        details: typingDetails(action, screen),
      };
    case 'press': {
      if (action.uncovers) return { summary: `Hide the keyboard in ${where}, to reach what is under it` };
      if (action.key === 'hide_keyboard') return { summary: `Hide the keyboard in ${where}` };
      const key = action.key.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
      const on = targetOf(action)?.element;
      return { summary: `Press ${key}${on ? ` on ${nameOf(on)}` : ''}${action.key === 'home' ? '' : ` in ${where}`}` };
    }
    case 'launch-app':
      return {
        summary: action.fresh
          ? `Force ${device.appName(action.app)} to stop, then open it`
          : `Open ${device.appName(action.app)}`,
        details: factsFrom({
          App: action.app,
          Language: action.locale,
          Arguments: action.arguments?.map(({ name, value }) => `${name}=${value}`).join('\n'),
        }),
      };
    case 'stop-app': {
      const name = device.appName(action.app);
      const summary = action.kill ? `End the process of ${name}` : `Force ${name} to stop`;
      return { summary, details: factsFrom({ App: action.app }) };
    }
    case 'open-url': {
      const { scheme, host, warnings } = readUrl(action.url);
      const handler = action.handler ? ` in ${device.appName(action.handler)}` : '';
      const summary = `Open ${host || `a ${scheme} link`}${handler}`;
      return { summary, details: factsFrom({ Host: host, URL: action.url }), warnings };
    }
    case 'read-clipboard':
      return { summary: 'Read the clipboard' };
    case 'write-clipboard':
      return { summary: 'Replace what is on the clipboard', details: [{ label: 'Text', value: action.text }] };
    case 'read-logs': {
      const whose = action.app ? device.appName(action.app) : 'the whole phone';
      return { summary: `Read the ${action.of === 'log' ? 'log' : 'crash reports'} of ${whose}` };
    }
    case 'record-screen':
      return { summary: `Record the screen for up to ${action.limits.seconds} seconds` };
    case 'set-device':
      return { summary: describeSettings(action.settings) };
    case 'fingerprint': {
      const finger = action.matches ? 'a matching fingerprint' : 'a fingerprint that does not match';
      return { summary: `Give ${finger} to ${action.app ? device.appName(action.app) : 'an unknown app'}` };
    }
    case 'add-file': {
      const { file, place, sha256 } = action;
      const size = `${file.bytes.length.toLocaleString('en')} bytes`;
      return {
        summary: `Add ${quote(file.name)} to ${place} on the phone`,
        details: factsFrom({ File: file.name, Size: size, 'SHA-256': sha256 }),
      };
    }
    case 'manage-app':
      return describeManaging(action, device);
  }
}

/** A card about a payment leads with the sum. `last` is what the same flow paid in its last run. */
export function describePayment(
  payment: Payment,
  action: Description,
  where: string,
  last: Money | undefined,
): Description {
  const { total, lines, recurrence, doubt } = payment;
  const differs = last && (!total || formatMoney(total) !== formatMoney(last));
  const warnings = [
    doubt && `${doubt} Check the sum in the picture.`,
    differs && `${total ? 'The sum has changed. ' : ''}The last run of this flow paid ${formatMoney(last)}.`,
    recurrence && 'This payment may repeat.',
  ];
  return {
    summary: `Pay ${total ? formatMoney(total) : 'an unknown sum'} in ${where}`,
    details: [...factsFrom({ Repeats: recurrence, Action: action.summary }), ...(action.details ?? []), ...lines],
    warnings: [...warnings.filter((warning) => typeof warning === 'string'), ...(action.warnings ?? [])],
  };
}

/** A card leads with who gets the message or the call, or with what goes. The control's own label follows. */
export function describeConsequence(consequence: Consequence | undefined, action: Description): Description {
  if (!consequence) return action;
  const heading = headingOf(consequence);
  const message = consequence.verb === 'send' ? consequence.text : undefined;
  const details = [...factsFrom({ Message: message, Action: heading && action.summary }), ...(action.details ?? [])];
  return { ...action, summary: heading ?? action.summary, details };
}

/** How a reply names an action. Nothing is said of a screen that the agent may not see. */
export function actionInReply(action: Action, { summary }: Description, isHidden: boolean): string | undefined {
  const namesScreen = targetOf(action) !== undefined || action.kind === 'press' || action.kind === 'fingerprint';
  return isHidden && namesScreen ? undefined : summary;
}

/** What a card quotes of the screen that its approval binds. */
export function bindsOf({ action, verdict }: { action: Action; verdict: Verdict }, screen: Screen): Fact[] {
  if (action.kind === 'fingerprint') return factsOf(screen, undefined);
  const target = targetOf(action);
  const gist = target
    ? factsOf(
        screen,
        screen.elements.find(({ ref }) => ref === target.element?.ref),
      )
    : [];
  if (verdict.effect === 'consequential') {
    const message = consequenceOf(action, verdict, screen)?.text;
    return gist.filter(({ label, value }) => !label.startsWith('Field') || value !== message);
  }
  return action.kind === 'type' ? gist.filter(({ label }) => label === 'Screen' || label === 'Site') : [];
}

function factsFrom(values: Record<string, string | undefined>): Fact[] {
  return Object.entries(values).flatMap(([label, value]) => (value ? { label, value } : []));
}

function nameOf(element: Element | undefined): string {
  if (!element) return 'an unidentified spot';
  // A row of a list goes by its heading, unless that is only an avatar's initials.
  const [heading = ''] = element.labels;
  return describeElement(
    element.row && heading.length > 2 ? { ...element, label: heading, labels: [heading] } : element,
  );
}

function describeSwipe({ target, to, holdMs, scroll, until, pinch }: ActionOf<'swipe'>, where: string): string {
  if (pinch) {
    const names = new Set([target, pinch.target].map(({ element }) => nameOf(element)));
    return `Pinch ${pinch.way} on ${[...names].join(' and ')} in ${where}`;
  }
  const place = scroll && !target.element?.label ? '' : ` on ${nameOf(target.element)}`;
  const repeats = until ? ` until ${quote(until.text)} shows, up to ${until.times} times` : '';
  return `${holdMs > 0 ? 'Drag' : 'Swipe'} ${directionOf(target.point, to)}${place} in ${where}${repeats}`;
}

function describeTyping({ field, text, secret, clear, submit }: ActionOf<'type'>, where: string): string {
  const place = `${field ? nameOf(field) : 'an unidentified field'} in ${where}`;
  const what =
    (secret?.from && `the one-time code from ${secret.from.app}`) || (secret ? `the secret "${secret.name}"` : 'text');
  const typing = clear ? `Type ${what} over what is in ${place}` : `Type ${what} into ${place}`;
  return `${secret || text ? typing : `Clear ${place}`}${submit ? ', then press Enter' : ''}`;
}

function typingDetails({ text, secret }: ActionOf<'type'>, { site, title }: Screen): Fact[] {
  if (!secret?.from) return factsFrom({ Text: text, Secret: secret?.name, Host: secret && site });
  const { app, page } = secret.from;
  return factsFrom({ 'Code from': page && page !== app ? `${page}, in ${app}` : app, 'Code goes to': site ?? title });
}

export function describeSettings({ orientation, location, network, airplaneMode, darkMode }: DeviceSettings): string {
  const changes = [
    orientation && `the orientation to ${orientation.replace('_', ' ')}`,
    location && `the location to ${location.latitude}, ${location.longitude}`,
    network && `the network to ${network.replace('_', ' ')}`,
    airplaneMode === undefined ? undefined : `airplane mode ${airplaneMode ? 'on' : 'off'}`,
    darkMode === undefined ? undefined : `dark mode ${darkMode ? 'on' : 'off'}`,
  ].filter((change) => change !== undefined);
  return `Set ${listed(changes)}`;
}

function describeManaging(managing: ActionOf<'manage-app'>, device: DeviceInfo): Description {
  if (managing.action === 'install') {
    const { app, version, permissions, sha256, splits } = managing.facts;
    const warning = device.packages?.installWarning;
    return {
      summary: `Install ${app}`,
      details: factsFrom({
        Package: app,
        Version: version,
        Splits: splits?.join(', '),
        Permissions: permissions.join('\n') || 'None',
        'SHA-256': sha256,
      }),
      warnings: warning ? [warning] : [],
    };
  }
  const { action, app, permission } = managing;
  const name = device.appName(app);
  const summaries = {
    uninstall: `Uninstall ${name}`,
    clear_data: `Erase all the data of ${name}`,
    grant: `Give ${name} the permission ${permission}`,
    revoke: `Take the permission ${permission} from ${name}`,
  };
  return { summary: summaries[action], details: factsFrom({ App: app }) };
}
