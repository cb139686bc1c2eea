// `chaperone flow check` on 500 flows against the same command on one of them. They share a subflow and a script.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { builtFile } from '../src/main/paths';
import { median, reportRatio, timeOf } from './support/figures';

const FLOWS = 500;
const ROUNDS = 9;
const TARGET = 5;

const folder = mkdtempSync(join(tmpdir(), 'chaperone-bench-'));
const header = `appId: \${APP_ID || "com.example.shop"}\n`;
const page = (name: string): string => `- tapOn:
    id: ${name}_tab
- extendedWaitUntil:
    visible: ${name} page
    timeout: 10000
- runFlow:
    when:
      visible: Tip for ${name}
    commands:
      - tapOn: Close
- inputText: \${output.user.name + " ${name}"}
- assertVisible: .*${name}.*
`;

mkdirSync(join(folder, 'shared'));
writeFileSync(join(folder, 'shared/user.js'), 'output.user = { name: USER + Math.random() };\n');
writeFileSync(join(folder, 'shared/login.yaml'), `${header}---\n- launchApp\n- runScript: user.js\n${page('login')}`);
for (let at = 0; at < FLOWS; at++) {
  const pages = ['cart', 'orders', 'account'].map((name) => page(`${name}${at}`)).join('');
  const login = '- runFlow:\n    file: shared/login.yaml\n    env:\n      USER: ana\n';
  writeFileSync(join(folder, `${at}.yaml`), `${header}name: Flow ${at}\ntags:\n  - smoke\n---\n${login}${pages}`);
}

async function check(path: string, flows: number): Promise<void> {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', CHAPERONE_HOME: join(folder, 'home') };
  const args = [builtFile('main/cli.js'), 'flow', 'check', path, '--json'];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  if (stdout.trim().split('\n').length !== flows) throw new Error(`${flows} flows should have been checked.`);
}

const [all, one]: [number[], number[]] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  all.push(await timeOf(() => check(folder, FLOWS)));
  one.push(await timeOf(() => check(join(folder, '0.yaml'), 1)));
}
reportRatio(`flow check on ${FLOWS} flows against one, median of ${ROUNDS}`, median(all), median(one), TARGET);
rmSync(folder, { recursive: true });
