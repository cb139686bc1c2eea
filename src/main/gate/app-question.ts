import { Refusal } from '../../shared/errors';
import { fold } from '../../shared/fold';
import { listed } from '../../shared/listed';
import type { Card, Fact } from '../../shared/session';
import type { Verdict } from '../../shared/verdict';
import { personSays } from '../approvals/answers';
import type { Action } from '../policy/action';
import { isUndecided, warningAbout } from '../policy/apps';
import type { CallContext } from './context';
import { tell } from './question';
import { Withdrawal } from './recheck';

const REASONS = [
  'If you allow it, agents can read what it shows, and the profile decides what they may do there.',
  'If you block it, they cannot see, open or manage it.',
  'Your answer is kept for this phone, and you can change it in Settings.',
];

/** Ends an attempt that has met an app about which the person must be asked first. */
export class UndecidedApp extends Refusal {
  constructor(readonly app: string) {
    super('denied', 'The person has not allowed this app.');
  }
}

/** `card` is the state of the step's own card, which was about another screen if it has one. */
export function stopAtUndecidedApp(verdict: Verdict | undefined, card: Card['state'] | undefined): void {
  if (!verdict?.undecided) return;
  throw card
    ? new Withdrawal('An app that you may not see yet is showing.', card)
    : new UndecidedApp(verdict.undecided);
}

/** Cards keep an app's id under Details. This puts it in view where the name could be taken for another app's. */
export async function namesakeFacts({ device, ticket }: CallContext, app: string): Promise<Fact[]> {
  const name = device.appName(app);
  const mixesScripts = /\p{sc=Latin}/u.test(name) && /[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(name);
  const apps = await device.apps(ticket.signal).catch(() => undefined);
  if (apps?.some((other) => other.id !== app && fold(other.name) === fold(name)))
    return [{ label: 'Another app has this name. This one is', value: app }];
  return apps && !mixesScripts ? [] : [{ label: 'Package', value: app }];
}

/** Waits until the person has allowed or blocked an app. The card holds nothing that the app shows. */
export async function askAboutApp(context: CallContext, app: string): Promise<void> {
  const { access, agent, ticket, device, profile } = context;
  const warning = warningAbout(profile().profile, app);
  const namesake = await namesakeFacts(context, app);
  ticket.waitingFor = 'The person has not yet said whether you may see this app.';
  const message = await access.ask(
    {
      kind: 'app',
      app,
      ...agent.tag,
      summary: `Let agents see ${device.appName(app)}?`,
      effect: 'observe',
      reasons: REASONS,
      details: [{ label: 'App', value: app }, ...namesake],
      warnings: warning ? [warning] : [],
      binds: [],
      offers: [],
      progress: ticket.progress,
    },
    ticket,
    () => ticket.until(() => !isUndecided(profile().profile, app)),
  );
  ticket.waitingFor = undefined;
  tell(context, personSays(message));
}

/** The app that an action opens by name, if it does. */
export function appsOpenedBy(action: Action): string[] {
  if (action.kind === 'launch-app') return [action.app];
  return action.kind === 'open-url' && action.handler ? [action.handler] : [];
}

/** What approving a card that names some apps does besides. */
export interface Admission {
  /** For the card to say. Empty if it lets nothing in. */
  reasons: string[];
  approved(): void;
}

/** An approval lets in the undecided apps that its card names, but never a likely bank. */
export function admissionOf({ access, device, profile }: CallContext, named: string[]): Admission {
  const needsNoQuestion = (app: string): boolean =>
    isUndecided(profile().profile, app) && !warningAbout(profile().profile, app);
  const apps = [...new Set(named)].filter(needsNoQuestion);
  const names = listed(apps.map((app) => device.appName(app)));
  return {
    reasons: apps.length > 0 ? [`Approving also lets agents see ${names} on this phone from now on.`] : [],
    approved() {
      for (const app of apps.filter(needsNoQuestion))
        access.choose(app, 'allowed', 'by approving a request to use it.');
    },
  };
}
