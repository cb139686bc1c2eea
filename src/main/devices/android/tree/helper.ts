import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { builtFile } from '../../../paths';
import { DeviceError } from '../../device';
import type { Phone } from '../adb/phone';
import { sh } from '../adb/quote';
import { errorTextOf } from '../adb/shell';
import { installApk } from '../apps/install';
import type { Restorations } from '../restorations';

export const HELPER = 'com.callstack.agentdevice.snapshothelper';
const ARGUMENTS = Object.entries({
  waitForIdleTimeoutMs: 500,
  waitForIdleQuietMs: 100,
  timeoutMs: 8000,
  maxDepth: 128,
  maxNodes: 5000,
}).flatMap(([name, value]) => ['-e', name, value]);

export interface HelperOutput {
  xml: string;
  truncated: boolean;
}

export function parseHelperOutput(output: string): HelperOutput {
  const result = (name: string): string | undefined =>
    new RegExp(`^INSTRUMENTATION_RESULT: ${name}=(.*)`, 'm').exec(output)?.[1];
  if (result('ok') !== 'true') {
    const cause = result('message') ?? result('shortMsg') ?? errorTextOf({ stdout: output, stderr: '', code: 0 });
    throw new DeviceError(cause.slice(0, 200));
  }
  const chunks = new Map<number, Buffer>();
  let count = 0;
  for (const record of output.split(/^INSTRUMENTATION_STATUS_CODE:/m)) {
    const fields = new Map([...record.matchAll(/^INSTRUMENTATION_STATUS: (\w+)=(.*)/gm)].map(([, k, v]) => [k, v]));
    const payload = fields.get('payloadBase64');
    if (payload === undefined) continue;
    chunks.set(Number(fields.get('chunkIndex')), Buffer.from(payload, 'base64'));
    count = Number(fields.get('chunkCount'));
  }
  const parts = [...chunks.keys()].flatMap((_, index) => chunks.get(index) ?? []);
  if (count === 0 || parts.length !== count) throw new DeviceError('part of its answer is missing');
  return { xml: Buffer.concat(parts).toString(), truncated: result('truncated') === 'true' };
}

/** agent-device's snapshot helper, only ever in one-shot mode: its resident mode opens a port to every app. */
export class Helper {
  readonly #phone: Phone;
  readonly #restorations: Restorations;

  constructor(phone: Phone, restorations: Restorations) {
    this.#phone = phone;
    this.#restorations = restorations;
  }

  /** One that is there already is used only if it has our exact bytes, and is left there. */
  async install(signal: AbortSignal): Promise<void> {
    const apk = await readFile(builtFile('phone/snapshot-helper.apk'));
    const path = /^package:(\/.+)/m.exec((await this.#phone.read(sh`pm path ${HELPER}`, signal)).stdout)?.[1];
    if (path) {
      const { stdout } = await this.#phone.read(sh`sha256sum ${path}`, signal);
      if (stdout.startsWith(hash('sha256', apk))) return;
      throw new DeviceError('Another version of it is on the phone, and was left as it is.');
    }
    await this.#restorations.before('helper', () => sh`pm uninstall ${HELPER}`);
    await installApk(this.#phone, this.#restorations, apk, signal).catch((error) => {
      if (error instanceof DeviceError) this.#restorations.forget('helper');
      throw error;
    });
  }

  async snapshot(signal: AbortSignal): Promise<HelperOutput> {
    const command = sh`am instrument -w ${ARGUMENTS} ${`${HELPER}/.SnapshotInstrumentation`}`;
    const { stdout, stderr } = await this.#phone.read(command, signal, { seconds: 10, maxBytes: 16 * 2 ** 20 });
    return parseHelperOutput(`${stdout}\n${stderr}`);
  }

  /** While it runs, no other program can read the screen. */
  async stop(signal: AbortSignal): Promise<void> {
    await this.#phone.read(sh`am force-stop ${HELPER}`, signal, { seconds: 4 });
  }
}
