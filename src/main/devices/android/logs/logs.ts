import { DeviceError, type LogEntry, type Logs } from '../../device';
import type { Phone } from '../adb/phone';
import { type Command, sh } from '../adb/quote';
import { errorTextOf } from '../adb/shell';
import { currentUser } from '../apps/apps';
import { checkedApp } from '../apps/well-formed';
import type { Restorations } from '../restorations';
import { mergeCrashes } from './crashes';
import { parseDropbox } from './dropbox';
import { type LogLine, parseLogcat } from './logcat';
import { Owners } from './owners';

type Query = Parameters<Logs['read']>[0];

const LEVELS = 'VDIWEF';
const RECENT_LINES = 20_000;
const LIMITS = { seconds: 15, maxBytes: 32 * 2 ** 20 };
const REPORT_TAGS = ['data_app', 'system_app'].flatMap((kind) => [
  `${kind}_crash`,
  `${kind}_anr`,
  `${kind}_native_crash`,
]);
/** `uiautomator dump` logs about 1 KB under this tag for each node that is out of sight, with its text. */
const DUMPER_TAG = 'AccessibilityNodeInfoDumper';
/** Lines that we cause. `adbd` and `scrcpy` repeat what was sent to the phone, the person's own typing included. */
const OWN_TAGS = ['adbd', 'scrcpy', DUMPER_TAG];

export class PhoneLogs implements Logs {
  readonly #phone: Phone;

  constructor(phone: Phone) {
    this.#phone = phone;
  }

  /** Keeps our reads of the screen out of the phone's log, whose small buffer would drop the apps' lines for them. */
  async silenceDumper(restorations: Restorations, signal: AbortSignal): Promise<void> {
    const property = `log.tag.${DUMPER_TAG}`;
    await restorations.before(property, async () => {
      const { stdout } = await this.#phone.read(sh`getprop ${property}`, signal);
      return sh`setprop ${property} ${stdout.trim()}`;
    });
    await this.#phone.change(sh`setprop ${property} S`, signal);
  }

  async read(query: Query, signal: AbortSignal): Promise<LogEntry[]> {
    if (query.app !== undefined) checkedApp(query.app);
    const entries = await (query.kind === 'log' ? this.#lines(query, signal) : this.#crashes(query, signal));
    return entries.slice(Math.max(0, entries.length - query.limit));
  }

  async #lines({ app, level }: Query, signal: AbortSignal): Promise<LogEntry[]> {
    const letter = level.charAt(0).toUpperCase();
    const filters = [...OWN_TAGS.map((tag) => `${tag}:S`), `*:${letter}`];
    const [lines, packages] = await Promise.all([
      // logcat's own `-t` counts the lines before it filters them.
      this.#logcat(sh`logcat -d -v threadtime -v uid ${filters} | tail -n ${RECENT_LINES}`, signal),
      currentUser(this.#phone, signal).then((user) => this.#phone.read(sh`pm list packages -U --user ${user}`, signal)),
    ]);
    const owners = new Owners(packages.stdout, lines);
    return lines
      .filter((line) => LEVELS.indexOf(line.level) >= LEVELS.indexOf(letter) && !OWN_TAGS.includes(line.tag))
      .filter((line) => app === undefined || owners.concerns(line, app))
      .map((line) => ({ text: line.text, apps: owners.appsOf(line) }));
  }

  async #crashes({ app }: Query, signal: AbortSignal): Promise<LogEntry[]> {
    const [crashBuffer, ...dumps] = await Promise.all([
      this.#logcat(sh`logcat -d -v threadtime -b crash`, signal),
      // One call for each tag, because dumpsys gives only the entries that match all of its arguments.
      ...REPORT_TAGS.map((tag) => this.#phone.read(sh`dumpsys dropbox --print ${tag}`, signal, LIMITS)),
    ]);
    const reports = dumps.flatMap(({ stdout }) => parseDropbox(stdout));
    return mergeCrashes(reports, crashBuffer).filter(({ apps }) => app === undefined || apps?.includes(app));
  }

  async #logcat(command: Command, signal: AbortSignal): Promise<LogLine[]> {
    const result = await this.#phone.read(command, signal, LIMITS);
    // In a pipe, logcat's exit code is lost.
    if (result.code !== 0 || (result.stdout === '' && result.stderr !== '')) {
      throw new DeviceError(`The phone's log could not be read: ${errorTextOf({ ...result, stdout: '' })}`);
    }
    return parseLogcat(result.stdout);
  }
}
