import { DeviceError, type LogEntry, type Logs } from '../../device';
import type { Phone } from '../adb/phone';
import { type Command, sh } from '../adb/quote';
import { errorTextOf } from '../adb/shell';
import { currentUser } from '../apps/apps';
import { checkedApp } from '../apps/well-formed';
import { parseDropbox } from './dropbox';
import { crashedApp, crashesIn, type LogLine, parseLogcat } from './logcat';
import { Owners } from './owners';

type Query = Parameters<Logs['read']>[0];

const LEVELS = 'VDIWEF';
const RECENT_LINES = 5000;
const LIMITS = { seconds: 15, maxBytes: 32 * 2 ** 20 };
const REPORT_TAGS = ['data_app', 'system_app'].flatMap((kind) => [
  `${kind}_crash`,
  `${kind}_anr`,
  `${kind}_native_crash`,
]);
/** These repeat what was sent to the phone, the person's own typing included. */
const ECHOING_TAGS = new Set(['adbd', 'scrcpy']);

export class PhoneLogs implements Logs {
  readonly #phone: Phone;

  constructor(phone: Phone) {
    this.#phone = phone;
  }

  async read(query: Query, signal: AbortSignal): Promise<LogEntry[]> {
    if (query.app !== undefined) checkedApp(query.app);
    const entries = await (query.kind === 'log' ? this.#lines(query, signal) : this.#crashes(query, signal));
    return entries.slice(Math.max(0, entries.length - query.limit));
  }

  async #lines({ app, level }: Query, signal: AbortSignal): Promise<LogEntry[]> {
    const letter = level.charAt(0).toUpperCase();
    const [lines, packages] = await Promise.all([
      this.#logcat(sh`logcat -d -v threadtime -v uid -t ${RECENT_LINES} ${`*:${letter}`}`, signal),
      currentUser(this.#phone, signal).then((user) => this.#phone.read(sh`pm list packages -U --user ${user}`, signal)),
    ]);
    const owners = new Owners(packages.stdout, lines);
    return lines
      .filter((line) => LEVELS.indexOf(line.level) >= LEVELS.indexOf(letter) && !ECHOING_TAGS.has(line.tag))
      .filter((line) => app === undefined || owners.concerns(line, app))
      .map((line) => ({ text: line.text, apps: owners.appsOf(line) }));
  }

  async #crashes({ app }: Query, signal: AbortSignal): Promise<LogEntry[]> {
    const wanted = ({ apps }: LogEntry): boolean => app === undefined || Boolean(apps?.includes(app));
    // One call for each tag, because dumpsys gives only the entries that match all of its arguments.
    const dumps = await Promise.all(
      REPORT_TAGS.map((tag) => this.#phone.read(sh`dumpsys dropbox --print ${tag}`, signal, LIMITS)),
    );
    const reports = dumps.flatMap(({ stdout }) => parseDropbox(stdout)).filter(wanted);
    if (reports.length > 0) {
      return reports.sort((a, b) => a.time.localeCompare(b.time)).map(({ text, apps }) => ({ text, apps }));
    }
    // Some makers turn the drop box off.
    return crashesIn(await this.#logcat(sh`logcat -d -v threadtime -b crash`, signal))
      .map((lines) => {
        const crashed = lines.map(crashedApp).find(Boolean);
        return { text: lines.map(({ text }) => text).join('\n'), apps: crashed ? [crashed] : undefined };
      })
      .filter(wanted);
  }

  async #logcat(command: Command, signal: AbortSignal): Promise<LogLine[]> {
    const result = await this.#phone.read(command, signal, LIMITS);
    if (result.code !== 0) {
      throw new DeviceError(`The phone's log could not be read: ${errorTextOf({ ...result, stdout: '' })}`);
    }
    return parseLogcat(result.stdout);
  }
}
