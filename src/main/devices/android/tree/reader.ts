import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Route } from '../../../../shared/device';
import { messageOf } from '../../../../shared/errors';
import type { UiTree } from '../../../screen/tree';
import { Queue } from '../../../system/queue';
import { pause } from '../../deadline';
import { DeviceError } from '../../device';
import { type Phone, temporaryPath } from '../adb/phone';
import { sh } from '../adb/quote';
import type { ShellResult } from '../adb/shell';
import { type Avoided, FAILED_SELF_TEST } from '../avoided';
import type { Restorations } from '../restorations';
import type { StateReader } from '../state/reader';
import { Helper } from './helper';
import { keepingRotation } from './rotation';
import { parseTreeXml } from './xml';

/** uiautomator itself waits up to 10 s for the screen to rest. */
const DUMP_LIMITS = { seconds: 15, maxBytes: 16 * 2 ** 20 };
/** It reads after this long without an accessibility event, and fails if there is no such pause. */
const DUMP_QUIET_MS = 1000;
const MAX_ATTEMPTS = 3;
const RETRY_WITHIN_MS = 8000;
const RETRY_MS = 200;
const MAX_HELPER_FAILURES = 3;
const KILLED = 137;

function treeIn(dump: ShellResult, xml: string): UiTree {
  // A second UiAutomation client is killed, with no other error message.
  if (dump.code === KILLED && !xml.includes('<hierarchy')) {
    throw new DeviceError(
      'The phone stopped uiautomator, as it does while another automation tool runs. Stop that tool.',
    );
  }
  return { ...parseTreeXml(`${dump.stderr}\n${xml}`), quietMs: DUMP_QUIET_MS };
}

/** On some React Native screens the helper sees nothing but the status bar. */
function showsOnlyBars({ roots }: UiTree): boolean {
  const tallest = Math.max(...roots.map(({ bounds }) => bounds.y + bounds.height));
  return roots.every(
    ({ app, bounds }) => app === 'com.android.systemui' && bounds.height < Math.max(tallest, bounds.width) / 4,
  );
}

/** Reads the UI tree, one read at a time, since Android admits one UiAutomation client. */
export class TreeReader {
  readonly events = new EventEmitter<{ change: [] }>();
  avoided: Avoided;
  /** The tree last changed after this time, on the `performance.now()` clock. */
  changedAfter = Number.NEGATIVE_INFINITY;
  #last: { roots: UiTree['roots']; askedAt: number } | undefined;
  readonly #queue = new Queue(DeviceError);
  readonly #helper: Helper;
  /** Why the helper is not in use. */
  #reason: string | undefined = 'The snapshot helper is installed only with your consent.';
  #helperFailures = 0;
  #helperMayBeRunning = false;
  readonly #phone: Phone;
  readonly #restorations: Restorations;
  readonly #state: StateReader;

  constructor(phone: Phone, restorations: Restorations, state: StateReader) {
    this.#state = state;
    this.#phone = phone;
    this.#restorations = restorations;
    this.#helper = new Helper(phone, restorations);
  }

  get route(): Route {
    const reason = this.avoided === 'fast' ? `The snapshot helper ${FAILED_SELF_TEST}` : this.#reason;
    return reason
      ? { job: 'tree', name: 'uiautomator', fast: false, reason }
      : { job: 'tree', name: 'snapshot helper', fast: true };
  }

  async installHelper(signal: AbortSignal): Promise<void> {
    this.#reason = 'The snapshot helper is being installed.';
    this.#reason = await this.#helper.install(signal).then(
      () => undefined,
      (error) => `The snapshot helper could not be installed. ${messageOf(error)}`,
    );
    this.events.emit('change');
  }

  read(signal: AbortSignal): Promise<UiTree> {
    const ask = async (): Promise<UiTree> => {
      const askedAt = performance.now();
      await this.stopHelper(signal);
      const tree =
        (this.route.fast ? await this.#askHelper(signal) : undefined) ?? (await this.#askUiautomator(signal));
      if (this.#last && !isDeepStrictEqual(tree.roots, this.#last.roots)) this.changedAfter = this.#last.askedAt;
      this.#last = { roots: tree.roots, askedAt };
      return tree;
    };
    return this.#queue.run(
      () => (this.#state.autoRotates ? ask() : keepingRotation(this.#phone, this.#restorations, signal, ask)),
      signal,
    );
  }

  /** Hanging up on `am instrument` leaves the helper running. */
  async stopHelper(signal: AbortSignal): Promise<void> {
    if (this.#helperMayBeRunning) await this.#helper.stop(signal);
    this.#helperMayBeRunning = false;
  }

  async #askHelper(signal: AbortSignal): Promise<UiTree | undefined> {
    try {
      this.#helperMayBeRunning = true;
      const { xml, truncated } = await this.#helper.snapshot(signal);
      this.#helperMayBeRunning = false;
      const tree = parseTreeXml(xml);
      this.#helperFailures = 0;
      return showsOnlyBars(tree) ? undefined : { ...tree, truncated: tree.truncated || truncated };
    } catch (error) {
      // This throws if the call is cancelled or the phone is gone, neither of which is the helper's fault.
      await this.stopHelper(signal);
      if (this.avoided === 'fallback') throw new DeviceError(`The snapshot helper failed: ${messageOf(error)}`);
      if (++this.#helperFailures >= MAX_HELPER_FAILURES) {
        this.#reason = `The snapshot helper keeps failing: ${messageOf(error)}`;
        this.events.emit('change');
      }
      return undefined;
    }
  }

  async #askUiautomator(signal: AbortSignal): Promise<UiTree> {
    if (this.avoided === 'fallback') {
      throw new DeviceError(
        `${this.#reason ?? 'The snapshot helper saw only the status bar.'} uiautomator ${FAILED_SELF_TEST}`,
      );
    }
    const began = performance.now();
    for (let attempt = 1; ; attempt++) {
      // A failed dump exits with 0 and leaves any earlier file in place.
      const path = temporaryPath('xml');
      this.#restorations.file(path);
      // Run alone: in a list of commands it would survive a cancellation, and block the next dump.
      const dump = await this.#phone.read(sh`uiautomator dump ${path}`, signal, DUMP_LIMITS);
      const file = await this.#phone.read(sh`cat ${path}; rm -f ${path}`, signal, DUMP_LIMITS);
      this.#restorations.forget(path);
      try {
        return treeIn(dump, file.stdout);
      } catch (error) {
        if (attempt === MAX_ATTEMPTS || performance.now() - began > RETRY_WITHIN_MS) throw error;
      }
      await pause(RETRY_MS, signal);
    }
  }
}
