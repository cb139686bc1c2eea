import type { AppTrait, Handled } from '../../../../shared/app-access';
import type { PhoneState } from '../../../screen/tree';
import { waitAtMost } from '../../deadline';
import type { Phone } from '../adb/phone';
import { sh } from '../adb/quote';
import { stockTraitsOf } from '../state/interpret';
import { componentsIn, currentUser } from './apps';

const link = (url: string): string[] => ['query-activities', '-a', 'android.intent.action.VIEW', '-d', url];
const service = (action: string): string[] => ['query-services', '-a', action];

/** An intent filter may name a host as well as a scheme, so each link has its usual one. */
const QUERIES: Record<Handled, string[]> = {
  otpauth: link('otpauth://totp/example'),
  bitcoin: link('bitcoin:example'),
  credentials: service('android.service.credentials.CredentialProviderService'),
  autofill: service('android.service.autofill.AutofillService'),
  upi: link('upi://pay'),
  contactless: service('android.nfc.cardemulation.action.HOST_APDU_SERVICE'),
};
const ANY_WEB_PAGE = link('https://example.invalid/');
const NO_SUCH_LINK = link('no-such-scheme:example');

/** How long the first sight of an app waits for the phone's answers. Later ones never wait. */
const PATIENCE_MS = 3000;

/** What the apps of one phone handle, and which of them are its launcher and its keyboards. */
export class Traits {
  readonly #phone: Phone;
  readonly #lifetime: AbortSignal;
  /** The apps that a scan has covered, or has been tried for. */
  readonly #covered = new Set<string>();
  readonly #handled = new Map<string, Set<Handled>>();
  readonly #parts = new Map<string, 'launcher' | 'system'>();
  #waiting: Promise<unknown> | undefined;

  constructor(phone: Phone, lifetime: AbortSignal) {
    this.#phone = phone;
    this.#lifetime = lifetime;
  }

  of(app: string): AppTrait[] {
    const part = this.#parts.get(app);
    return [...(part ? [part] : stockTraitsOf(app)), ...(this.#handled.get(app) ?? [])];
  }

  async learnFrom({ app, surface, windows, notifiers = [] }: PhoneState): Promise<void> {
    for (const { kind, app: owner } of windows) {
      if (owner && kind === 'keyboard' && !this.#parts.has(owner)) this.#parts.set(owner, 'system');
    }
    // A keyboard can be part of an app with screens of its own, and those are like any other app's.
    for (const { kind, app: owner = '' } of windows) {
      if (kind === 'app' && this.#parts.get(owner) === 'system') this.#parts.delete(owner);
    }
    if (app && surface === 'launcher') this.#parts.set(app, 'launcher');
    await this.cover([app, ...windows.map((window) => window.app), ...notifiers].filter((id) => id !== undefined));
  }

  /** Scans again if any of these apps was installed since the last scan. */
  async cover(apps: string[]): Promise<void> {
    await this.#waiting;
    if (apps.some((app) => !this.#covered.has(app))) {
      for (const app of apps) this.#covered.add(app);
      this.scan();
    }
    await this.#waiting;
  }

  /** A query that fails finds nothing, and takes away nothing that was found before. */
  scan(): void {
    this.#waiting = waitAtMost(PATIENCE_MS, this.#lifetime, this.#scan());
  }

  async #scan(): Promise<void> {
    const user = await currentUser(this.#phone, this.#lifetime);
    const run = async (words: string[]): Promise<string> =>
      (await this.#phone.read(sh`cmd package ${words}`, this.#lifetime).catch(() => undefined))?.stdout ?? '';
    const query = ([verb = '', ...intent]: string[]): Promise<string> =>
      run([verb, '--components', '--user', user, ...intent]);
    const nonsense = query(NO_SUCH_LINK);
    const handlersOf = async (words: string[]): Promise<string[]> => {
      const answer = await query(words);
      // A phone that says the same of a link that nothing opens has not answered the question.
      return answer === (await nonsense) ? [] : componentsIn(answer).map(({ app }) => app);
    };
    const browsers = handlersOf(ANY_WEB_PAGE);
    const learn = async (handled: Handled): Promise<void> => {
      const apps = await handlersOf(QUERIES[handled]);
      const excused = handled === 'autofill' || handled === 'credentials' ? await browsers : [];
      for (const app of apps.filter((id) => !excused.includes(id)))
        this.#handled.set(app, new Set(this.#handled.get(app)).add(handled));
    };
    const [installed] = await Promise.all([
      run(['list', 'packages', '--user', user]),
      ...(Object.keys(QUERIES) as Handled[]).map(learn),
    ]);
    for (const [, app = ''] of installed.matchAll(/^package:([\w.]+)/gm)) this.#covered.add(app);
  }
}
