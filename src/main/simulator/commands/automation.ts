import { type Call, Exit, lines, type Program, readOptions, wait, withVerbs } from '../shell/call';
import { openFile } from '../shell/files';
import { HELPER_APP, SHELL_APP } from '../system/packages';
import { helperXml, stockXml } from '../system/tree-xml';
import { logInvisibleNodes } from './logcat';

const RUNNER = `${HELPER_APP}/.SnapshotInstrumentation`;
const CHUNK_BYTES = 2048;
const QUIET_MS = 1000;
const QUIET_WITHIN_MS = 10_000;
const NEVER_IDLE = 'ERROR: could not get idle state.';
const TAKEN =
  'UiAutomationService android.accessibilityservice.IAccessibilityServiceClient$Stub$Proxy@5c1f0a2already registered!';

const MIUI_TRACE = lines(
  'java.io.FileNotFoundException: /data/system/theme_config/theme_compatibility.xml: open failed: ENOENT (No such file or directory)',
  '\tat libcore.io.IoBridge.open(IoBridge.java:574)',
  '\tat java.io.FileInputStream.<init>(FileInputStream.java:160)',
  '\tat miui.content.res.ThemeCompatibility.<clinit>(ThemeCompatibility.java:31)',
);

/** The stock tool reads only after a second without a change. A phone with less latency than that asks for less. */
async function untilQuiet({ android: { display, hardware }, signal }: Call): Promise<void> {
  const limit = performance.now() + QUIET_WITHIN_MS;
  const quietAt = (): number => display.changedAt + Math.min(QUIET_MS, hardware.latencies.uiautomator ?? 0);
  while (quietAt() > performance.now()) {
    if (quietAt() > limit) throw new Exit(0, NEVER_IDLE);
    await wait(quietAt() - performance.now(), signal);
  }
}

/** Holds the one UiAutomation connection for a reader's latency. False if another has it. */
async function connect(call: Call, latency: 'uiautomator' | 'helper'): Promise<boolean> {
  const { android, process, signal } = call;
  if (android.automation || android.faults.has('uiautomation-taken')) {
    android.logAs(SHELL_APP, 'E', 'AndroidRuntime', `java.lang.IllegalStateException: ${TAKEN}`);
    return false;
  }
  android.automation = process;
  const locked = android.settings.get('system/accelerometer_rotation') === '0';
  const { rotation } = android.display;
  try {
    await wait(android.hardware.latencies[latency] ?? 0, signal);
    if (latency === 'uiautomator') await untilQuiet(call);
    // As it ends, it locks the rotation again, to what it found on the screen and not to what the setting was.
    if (locked) android.setSetting('system/user_rotation', String(rotation));
    return true;
  } finally {
    android.automation = undefined;
  }
}

const dump: Program = async (call) => {
  const { android } = call;
  const [path = '/sdcard/window_dump.xml'] = readOptions(call.args, '').operands;
  if (android.build.maker === 'xiaomi') call.err(MIUI_TRACE);
  if (!(await connect(call, 'uiautomator'))) throw new Exit(137, 'Killed');
  if (android.faults.has('animating')) throw new Exit(0, NEVER_IDLE);
  const window = android.display.accessibleWindows.findLast(({ focusable }) => focusable);
  if (!window || !android.windowManager.awake || android.faults.has('null-root')) {
    throw new Exit(0, 'ERROR: null root node returned by UiTestAutomationBridge.');
  }
  logInvisibleNodes(android, window.root);
  openFile(android, path, call)?.(stockXml(android, window));
  return lines(`UI hierchary dumped to: ${path}`);
};

export const uiautomator = withVerbs({ dump });

function record(kind: 'STATUS' | 'RESULT', values: Record<string, string | number | boolean>, code: number): string {
  const all = { agentDeviceProtocol: 'android-snapshot-helper-v1', helperApiVersion: 1, ...values };
  const fields = Object.entries(all).map(([name, value]) => `INSTRUMENTATION_${kind}: ${name}=${value}`);
  return lines(...fields.sort(), `INSTRUMENTATION_${kind === 'STATUS' ? 'STATUS_' : ''}CODE: ${code}`);
}

function chunks(xml: string): string[] {
  const bytes = Buffer.from(xml);
  const chunkCount = Math.ceil(bytes.length / CHUNK_BYTES);
  return Array.from({ length: chunkCount }, (_, chunkIndex) => {
    const payloadBase64 = bytes.toString('base64', chunkIndex * CHUNK_BYTES, (chunkIndex + 1) * CHUNK_BYTES);
    return record('STATUS', { outputFormat: 'uiautomator-xml', chunkIndex, chunkCount, payloadBase64 }, 1);
  });
}

/** The snapshot helper, in its one-shot mode. Unlike the stock tool, it reads a screen that never goes idle. */
export const instrument: Program = async (call) => {
  const { android, args } = call;
  const component = args.at(-1) ?? '';
  const extra = (name: string, otherwise: number): number =>
    args.includes(name) ? Number(args[args.indexOf(name) + 1]) : otherwise;
  if (component.replace(`/${HELPER_APP}`, '/') !== RUNNER || !android.packages.has(HELPER_APP)) {
    call.out(
      lines(
        `INSTRUMENTATION_STATUS: Error=Unable to find instrumentation info for: ComponentInfo{${component}}`,
        'INSTRUMENTATION_STATUS: id=ActivityManagerService',
        'INSTRUMENTATION_STATUS_CODE: -1',
      ),
    );
    throw new Exit(1, `android.util.AndroidException: INSTRUMENTATION_FAILED: ${component}`);
  }
  if (!args.includes('-w')) return '';
  if (!(await connect(call, 'helper'))) {
    return record('RESULT', { ok: false, errorType: 'java.lang.IllegalStateException', message: TAKEN }, 1);
  }
  if (android.faults.has('animating')) await wait(extra('waitForIdleTimeoutMs', 500), call.signal);
  const { xml, windows, nodes, truncated } = helperXml(android, extra('maxNodes', 5000));
  const facts = {
    captureMode: 'interactive-windows',
    rootPresent: true,
    windowCount: windows,
    nodeCount: nodes,
    truncated,
  };
  return [...chunks(xml), record('RESULT', { ok: true, outputFormat: 'uiautomator-xml', ...facts }, 0)].join('');
};
