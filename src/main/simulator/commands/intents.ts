import type { DemoApp } from '../apps/app';
import { readOptions } from '../shell/call';
import type { Android } from '../system/android';

export interface Intent {
  action?: string;
  category?: string;
  /** Whether it asks for the DEFAULT category. Only then do an app's verified links count. */
  byDefault: boolean;
  data?: string;
  app?: string;
  /** A full class name. */
  activity?: string;
  /** Every option on the command line, the intent's own among them. */
  given: Map<string, string>;
}

export function readIntent(args: string[], flags: string): Intent {
  const { given, operands } = readOptions(args, flags, '-a -c -d -n -p -f --user');
  const [last = ''] = operands;
  const isData = last.includes(':');
  const [app, activity] = (given.get('-n') ?? given.get('-p') ?? (isData ? '' : last)).split('/');
  return {
    action: given.get('-a'),
    category: given.get('-c'),
    byDefault: args.includes('android.intent.category.DEFAULT'),
    data: given.get('-d') ?? (isData ? last : undefined),
    app: app || undefined,
    activity: activity?.startsWith('.') ? app + activity : activity,
    given,
  };
}

export function entryOf(app: DemoApp): string {
  return `${app.facts.id}/${app.firstPage().activity}`;
}

/** The components that an intent finds in an app. */
export function entriesOf({ faults, windowManager }: Android, app: DemoApp): string[] {
  const hasLibrary = faults.has('debug-build') && app === windowManager.named.shop;
  const library = `${app.facts.id}/leakcanary.internal.activity.LeakLauncherActivity`;
  return hasLibrary ? [library, entryOf(app)] : [entryOf(app)];
}

function candidates({ windowManager, faults }: Android, { action, category, byDefault, data }: Intent): DemoApp[] {
  if (faults.has('app-links') && byDefault && data?.startsWith('https://bank.example.com/'))
    return [windowManager.named.bank];
  if (action === 'android.intent.action.VIEW')
    return /^https?:\/\//.test(data ?? '') ? [windowManager.named.browser] : [];
  if (action !== 'android.intent.action.MAIN') return [];
  return category === 'android.intent.category.HOME' ? [windowManager.launcher] : windowManager.apps;
}

export function resolveIntent(android: Android, intent: Intent): DemoApp[] {
  if (intent.activity) {
    const app = android.windowManager.app(intent.app ?? '');
    return app && app.facts.id + app.firstPage().activity === intent.activity ? [app] : [];
  }
  return candidates(android, intent).filter(
    ({ facts: { id } }) => android.packages.has(id) && (!intent.app || intent.app === id),
  );
}

export function describeIntent({ action, category, data, app, activity }: Intent): string {
  const parts = [
    action && `act=${action}`,
    category && `cat=[${category}]`,
    // Android keeps the path of a web address out of what it prints.
    data && `dat=${data.replace(/^(https?:\/\/[^/?#]*).*/s, '$1/...')}`,
    app && (activity ? `cmp=${app}/${activity.replace(app, '')}` : `pkg=${app}`),
  ];
  return `Intent { ${parts.filter(Boolean).join(' ')} }`;
}
