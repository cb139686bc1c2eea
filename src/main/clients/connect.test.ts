import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLIENT_IDS } from '../../shared/clients';
import { bridgeCommand, scriptedBridge } from '../mcp/bridge-command';
import { changeClient, previewClient } from './connect';
import { diagnoseClients } from './diagnose';
import { clientOn } from './known-clients';

const bridge = {
  command: 'C:\\Program Files\\Chaperone "é"\\run',
  args: ['bridge.mjs'],
  env: { CHAPERONE_HOME: '/h' },
};
const KEY = `ck_0123abcd_${'e'.repeat(64)}`;
const anyone = { identify: () => undefined };
let home = '';

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'chaperone-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const computer = (platform = 'linux', env = {}) => ({ platform, home, env });
const setup = (own = bridge) => ({ computer: computer(), bridge: own, scripted: own, tools: ['tap', 'snapshot'] });
const change = (client, wish = {}, own = bridge) =>
  changeClient(setup(own), { client, connect: true, rules: false, ...wish });
const fileOf = (client) => clientOn(computer(), client).file;
const report = (client, keys = anyone) => diagnoseClients(setup(), keys).find(({ id }) => id === client);
const read = (file) => readFileSync(file, 'utf8');
function put(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof text === 'string' || Buffer.isBuffer(text) ? text : JSON.stringify(text, null, 2));
  return file;
}

describe('finding clients', () => {
  const where = (id, ...rest) => relative(home, clientOn(computer(...rest), id).file).replaceAll('\\', '/');

  test('knows each system', () => {
    expect(where('claude-desktop', 'darwin')).toBe('Library/Application Support/Claude/claude_desktop_config.json');
    expect(where('claude-desktop', 'win32')).toBe('AppData/Roaming/Claude/claude_desktop_config.json');
    expect(where('vscode', 'linux', { XDG_CONFIG_HOME: join(home, 'x') })).toBe('x/Code/User/mcp.json');
    expect(where('claude-code', 'linux', { CLAUDE_CONFIG_DIR: join(home, 'c') })).toBe('c/.claude.json');
    expect(where('codex', 'darwin', { CODEX_HOME: join(home, 'c') })).toBe('c/config.toml');
  });

  test('takes the place that the installed version uses', () => {
    const store = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json';
    const oldCline = '.config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json';
    for (const file of [store, oldCline, '.config/devin/mcp_config.json']) put(join(home, file), {});
    expect(where('claude-desktop', 'win32')).toBe(store);
    expect(where('cline')).toBe(oldCline);
    expect(where('windsurf', 'darwin')).toBe('.config/devin/mcp_config.json');
    const found = diagnoseClients(setup(), anyone).filter((client) => client.found);
    expect(found.map(({ id }) => id)).toEqual(['vscode', 'cline', 'windsurf']);
  });
});

test.each(CLIENT_IDS)('%s connects from nothing, once, and disconnects', (client) => {
  expect(previewClient(setup(), { client, connect: true, rules: true })[0].kind).toBe('create');
  expect(change(client, { connect: false, rules: true })).toEqual([]);
  expect(readdirSync(home)).toEqual([]);
  change(client, { rules: true });
  const config = (client === 'codex' ? parseToml : JSON.parse)(read(fileOf(client)));
  expect((config.mcpServers ?? config.servers ?? config.mcp_servers).chaperone).toMatchObject(bridge);
  expect(report(client)).toMatchObject({ connected: true, findings: [] });
  expect(report(client).rules?.inPlace).not.toBe(false);
  expect(change(client, { rules: true })).toEqual([]);
  change(client, { connect: false, rules: true });
  expect(report(client).connected).toBe(false);
  expect(report(client).rules?.inPlace).not.toBe(true);
});

const COMMENTED = `// Mine\n{\n\t"servers": { // by name\n\t\t/* a, b */ "git": {"command": "git", "args": [1.0,]}, // kept\n\t},\n\t"inputs": []\n}`;
const TOML = `# Mine\nmodel = "o"  # why\nbig = 9007199254740993\n\n[mcp_servers.git]\nargs = [\n  ["a"],\n]\n\n# Last\n[tui]\nx = 1\n`;
const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

test.each([
  ['comments, tabs and trailing commas', 'vscode', COMMENTED],
  ['a byte order mark and CRLF', 'vscode', windows(COMMENTED)],
  ['one line', 'cursor', '{"a":1e3,"mcpServers":{"git":{"command":"git"}}}'],
  ['an empty list', 'cursor', '{\n    "mcpServers": {}\n}\n'],
  ['TOML', 'codex', TOML],
  ['TOML with no last line end', 'codex', TOML.trimEnd()],
  ['TOML from Windows', 'codex', windows(TOML)],
])('a file with %s only gains lines, and gets its bytes back', (_, client, text) => {
  const file = put(fileOf(client), text);
  const [{ backup }] = change(client);
  expect(read(backup)).toBe(text);
  expect(report(client)).toMatchObject({ connected: true, findings: [] });
  if (text.includes('\r')) expect(read(file)).not.toMatch(/^[^\ufeff]|[^\r]\n/);
  change(client, { connect: false });
  expect(read(file)).toBe(text);
});

test('an entry that was written by hand goes, and the comments around it stay', () => {
  const json = put(fileOf('cursor'), '{"mcpServers": {\n  "a": {}, // A\n  // Phone\n  "chaperone": {}\n}}');
  const toml = put(
    fileOf('codex'),
    `[mcp_servers."chaperone"] # old\nurl = "u"\n\n# Theirs\n[tui]\n[mcp_servers.chaperone.env]\nA = "1"`,
  );
  for (const client of ['cursor', 'codex']) change(client, { connect: false });
  expect(read(json)).toBe('{"mcpServers": {\n  "a": {} // A\n  // Phone\n}}');
  expect(read(toml)).toBe('\n# Theirs\n[tui]');
});

test.each(['gemini', 'codex'])(
  "updating %s keeps the person's own settings and the key, which is never shown",
  (client) => {
    const first = change(client, { key: KEY }, { ...bridge, command: '/old', args: ['--hold', '90'] });
    expect(JSON.stringify(first)).toMatch(/ck_0123abcd_…/);
    expect(report(client).findings).toMatchObject([{ level: 'problem', remedy: 'connect' }]);
    change(client);
    expect(read(fileOf(client))).toMatch(/"--hold",\s+"90"/);
    expect(read(fileOf(client))).toContain(KEY);
    expect(report(client).findings).toEqual([]);
    const revoked = { identify: () => JSON.parse('') };
    expect(report(client, revoked).findings).toMatchObject([
      { remedy: 'key', text: expect.stringContaining('revoked') },
    ]);
  },
);

test.skipIf(process.platform === 'win32')('a link stays a link, and the mode stays', () => {
  const real = put(join(home, 'dotfiles/mcp.json'), {});
  chmodSync(real, 0o664);
  mkdirSync(dirname(fileOf('cursor')));
  symlinkSync(real, fileOf('cursor'));
  const [{ backup }] = change('cursor');
  expect(lstatSync(fileOf('cursor')).isSymbolicLink()).toBe(true);
  expect([real, backup].map((file) => statSync(file).mode & 0o777)).toEqual([0o664, 0o600]);
  expect(read(real)).toContain('chaperone');
  chmodSync(real, 0o444);
  expect(() => change('cursor', { connect: false })).toThrow('read-only');
  rmSync(real);
  expect(() => change('cursor')).toThrow('link to a file that is missing');
});

test.each([
  ['cursor', '{\n"mcpServers": {"a": {} "b": {}}}', 'line 2: comma expected'],
  ['cursor', '[]', 'does not hold a JSON object'],
  ['cursor', '{"mcpServers": []}', 'does not hold servers'],
  ['cursor', '{"mcpServers": {}, "mcpServers": {}}', 'twice'],
  ['cursor', `{"a":${'['.repeat(50_000)}`, 'nested too deeply'],
  ['cursor', Buffer.from('\ufeff{}', 'utf16le'), 'not UTF-8'],
  ['codex', 'a = 1\nb = \n', 'line 2'],
  ['codex', 'mcp_servers = { git = { command = "git" } }', 'written inline'],
  ['codex', 'a = """\n[mcp_servers.chaperone]\nb = 1\n[c]\n"""\n', 'written inline'],
])('a bad file %# is named with its fault, and left alone', (client, content, cause) => {
  const file = put(fileOf(client), content);
  expect(() => change(client, { rules: true })).toThrow(cause);
  expect(readFileSync(file)).toEqual(Buffer.from(content));
  expect(readdirSync(dirname(file))).toHaveLength(1);
});

test("rules join the person's own, and a broken rules file stops the whole change", () => {
  const settings = put(join(home, '.claude/settings.json'), '{"permissions": {"deny": "x"}}');
  expect(() => change('claude-code', { rules: true })).toThrow('is not a list');
  expect(existsSync(fileOf('claude-code'))).toBe(false);
  put(settings, { permissions: { deny: ['Read(.env)'], allow: [] } });
  const before = read(settings);
  change('claude-code', { rules: true });
  expect(JSON.parse(read(settings)).permissions).toEqual({
    deny: ['Bash(adb:*)', 'Bash(chaperone serve:*)', 'Bash(chaperone flow:*)', 'Read(.env)'],
    allow: ['mcp__chaperone'],
  });
  change('claude-code', { connect: false, rules: true });
  expect(read(settings)).toBe(before);
});

test('rules cover PowerShell on Windows, go where Cursor has been told to look, and are offered for Devin', () => {
  const rulesOn = (client, file, ...machine) => {
    put(join(home, file), {});
    changeClient({ ...setup(), computer: computer(...machine) }, { client, connect: true, rules: true });
    return JSON.parse(read(join(home, file))).permissions;
  };
  expect(rulesOn('claude-code', '.claude/settings.json', 'win32').deny).toEqual(
    expect.arrayContaining(['Bash(adb:*)', 'PowerShell(adb:*)', 'PowerShell(chaperone serve:*)']),
  );
  const moved = { CURSOR_CONFIG_DIR: join(home, 'c') };
  expect(rulesOn('cursor', 'c/cli-config.json', 'linux', moved).deny).toContain('Shell(adb)');
  expect(rulesOn('windsurf', 'AppData/Roaming/devin/config.json', 'win32')).toEqual({
    deny: ['Exec(adb)', 'Exec(chaperone serve)', 'Exec(chaperone flow)'],
    allow: ['mcp__chaperone__*'],
  });
});

test("entries that Cline's command line has nested are mended in place, and warned of", () => {
  const nested = (command, ...args) => ({ transport: { type: 'stdio', command, args }, disabled: false });
  const mcpServers = { chaperone: nested('/old', '--hold=90'), qa: nested('npx', 'appium-mcp') };
  const file = put(fileOf('cline'), { mcpServers });
  expect(report('cline').findings).toMatchObject([{ remedy: 'connect' }, { text: expect.stringContaining('"qa"') }]);
  change('cline', { key: KEY });
  expect(JSON.parse(read(file)).mcpServers.chaperone).toEqual({
    transport: {
      ...bridge,
      type: 'stdio',
      args: ['bridge.mjs', '--hold=90'],
      env: { ...bridge.env, CHAPERONE_KEY: KEY, CHAPERONE_AGENT_NAME: 'Cline' },
    },
    disabled: false,
  });
  const keys = { identify: (secret) => ({ preview: secret.slice(0, 11) }) };
  expect(report('cline', keys)).toMatchObject({ key: 'ck_0123abcd', findings: [{ level: 'warning' }] });
});

test('warns of other phone servers, and of nothing else', () => {
  const mcpServers = {
    mobile: { command: 'npx', args: ['-y', '@mobilenext/mobile-mcp@latest'] },
    files: { command: 'npx', args: ['server-filesystem', '/home/me/android'] },
    off: { command: 'adb-mcp', disabled: true },
    loadbalancer: { command: 'roadbook' },
  };
  const projects = { '/app': { mcpServers: { qa: { command: 'node', args: ['/src/appium-mcp/index.js'] } } } };
  put(fileOf('claude-code'), { mcpServers, projects });
  expect(report('claude-code').findings).toMatchObject([
    { level: 'warning', text: expect.stringContaining('has "mobile", "qa", which') },
  ]);
});

describe('switching off other phone servers', () => {
  const mobile = { command: 'mobile-mcp', env: { TOKEN: 'hunter2' } };
  const others = { qa: { command: 'appium-mcp', args: ['--token=hunter2'] }, git: { command: 'git' } };
  const toml = `${TOML}[mcp_servers.qa]\ncommand = "appium-mcp"\n[mcp_servers.mobile]\ncommand = "adb-mcp"\nenv = { TOKEN = "hunter2" }\n`;

  test.each([
    ['claude-code', { mcpServers: others, projects: { '/app': { mcpServers: { mobile } } } }, JSON.parse],
    ['vscode', JSON.stringify({ servers: { mobile, ...others } }), JSON.parse],
    ['codex', toml, (text) => parseToml(text, { integersAsBigInt: true })],
  ])('%s loses only those chosen, shows no token, and gets them back whole', (client, content, parse) => {
    const file = put(fileOf(client), content);
    const before = parse(read(file));
    const off = () => report(client).phoneServers.flatMap(({ name, isOff }) => (isOff ? name : []));
    const shown = change(client, { off: ['mobile', 'git'] });
    expect(read(file)).not.toContain('mobile');
    expect(off()).toEqual(['mobile']);
    if (process.platform !== 'win32') expect(statSync(`${file}.chaperone-off`).mode & 0o777).toBe(0o600);
    expect(change(client)).toEqual([]);
    shown.push(...change(client, { off: ['qa'] }));
    expect(off()).toEqual(['qa']);
    shown.push(...change(client, { connect: false, off: [] }));
    expect(parse(read(file))).toEqual(before);
    expect(existsSync(`${file}.chaperone-off`)).toBe(false);
    expect(JSON.stringify(shown)).not.toContain('hunter2');
  });

  test('one that has been added again is warned of, and is not written over', () => {
    const file = put(fileOf('cursor'), { mcpServers: { mobile } });
    change('cursor', { off: ['mobile'] });
    expect(report('cursor').findings).toEqual([]);
    put(file, { mcpServers: { mobile: { command: 'adb-mcp' } } });
    expect(report('cursor').findings).toMatchObject([{ level: 'warning' }]);
    change('cursor', { off: [] });
    expect(JSON.parse(read(file)).mcpServers.mobile).toEqual({ command: 'adb-mcp' });
  });
});

test("the change to a one-line file shows no other server's token", () => {
  put(fileOf('cursor'), JSON.stringify({ mcpServers: { a: { args: ['x'.repeat(500)], env: { TOKEN: 'hunter2' } } } }));
  const shown = JSON.stringify(change('cursor'));
  expect(shown).toContain('bridge.mjs');
  expect(shown).not.toContain('hunter2');
});

describe('on Windows', () => {
  function onWindows() {
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => platform.mockRestore());
    const own = join(home, 'Zoë & 100% 李');
    const bridge = bridgeCommand(own);
    return { computer: computer('win32'), bridge, scripted: scriptedBridge(own), tools: [] };
  }
  const findingsOf = (id, windows) => diagnoseClients(windows, anyone).find((each) => each.id === id).findings;

  test('Gemini CLI, which drops ELECTRON_RUN_AS_NODE, starts a script that sets it and holds no path', () => {
    const windows = onWindows();
    const env = { ...windows.bridge.env, CHAPERONE_KEY: KEY };
    const file = put(fileOf('gemini'), { mcpServers: { chaperone: { ...windows.bridge, env } } });
    expect(findingsOf('gemini', windows)).toMatchObject([{ remedy: 'connect' }]);
    changeClient(windows, { client: 'gemini', connect: true, rules: false });
    const entry = JSON.parse(read(file)).mcpServers.chaperone;
    expect(entry).toEqual({
      command: join(env.CHAPERONE_HOME, 'bin', 'run-as-node.cmd'),
      args: [process.execPath, ...windows.bridge.args],
      env: { CHAPERONE_HOME: env.CHAPERONE_HOME, CHAPERONE_KEY: KEY, CHAPERONE_AGENT_NAME: 'Gemini CLI' },
    });
    expect(read(entry.command)).toMatch(/^@echo off\r\n([ -~]+\r\n)*set ELECTRON_RUN_AS_NODE=1\r\n%\*\r\n$/);
    expect(findingsOf('gemini', windows)).toEqual([]);
  });

  test('other clients start the program itself, which needs no shell', () => {
    const windows = onWindows();
    const chaperone = { ...windows.bridge, command: process.execPath };
    put(fileOf('cursor'), { mcpServers: { chaperone } });
    expect(chaperone.env.ELECTRON_RUN_AS_NODE).toBe('1');
    expect(findingsOf('cursor', windows)).toEqual([]);
  });
});

test.skipIf(process.platform === 'win32')(
  'Claude Desktop is changed only once it has quit and written its file',
  () => {
    const file = put(fileOf('claude-desktop'), { preferences: {} });
    const lock = join(dirname(file), 'SingletonLock');
    const lockedBy = (pid) => {
      rmSync(lock, { force: true });
      symlinkSync(`${hostname()}-${pid}`, lock);
    };
    lockedBy(process.pid);
    expect(() => change('claude-desktop')).toThrow('Claude Desktop is running');
    expect(readdirSync(dirname(file))).toHaveLength(2);
    expect(previewClient(setup(), { client: 'claude-desktop', connect: true, rules: false })).toHaveLength(1);

    put(file, { preferences: { sidebarMode: 'chat' } });
    // A crash leaves the lock behind, with the id of a process that is gone.
    lockedBy(2 ** 30);
    change('claude-desktop');
    const chaperone = { ...bridge, env: { ...bridge.env, CHAPERONE_AGENT_NAME: 'Claude Desktop' } };
    expect(JSON.parse(read(file))).toEqual({ preferences: { sidebarMode: 'chat' }, mcpServers: { chaperone } });

    lockedBy(process.pid);
    expect(change('claude-desktop')).toEqual([]);
    expect(() => change('claude-desktop', { connect: false })).toThrow('Claude Desktop is running');
  },
);

test.each([0, 1])("Windsurf's other file gets the entry and key of file %i, and both lose it", (first) => {
  const files = ['.config/devin', '.codeium/windsurf'].map((folder) => join(home, folder, 'mcp_config.json'));
  const chaperone = { ...bridge, env: { ...bridge.env, CHAPERONE_KEY: KEY, CHAPERONE_AGENT_NAME: 'My own name' } };
  const entries = () => files.map((file) => JSON.parse(read(file)).mcpServers?.chaperone);
  put(files[first], { mcpServers: { chaperone } });
  expect(change('windsurf')).toEqual([]);
  const other = put(files[1 - first], { mcpServers: { qa: { command: 'appium-mcp' } } });
  expect(report('windsurf')).toMatchObject({
    connected: true,
    findings: [{ remedy: 'connect', text: expect.stringContaining(other) }, { level: 'warning' }],
  });
  change('windsurf');
  expect(entries()).toEqual([chaperone, chaperone]);
  expect(report('windsurf').findings).toMatchObject([{ level: 'warning' }]);
  change('windsurf', { connect: false });
  expect(entries()).toEqual([undefined, undefined]);
});

test.runIf(process.platform === 'linux' && existsSync('/usr/bin/pgrep'))(
  'on a Mac, Claude Desktop is known by its process, and is not confused with Claude Code',
  async () => {
    const onMac = (connect) =>
      changeClient({ ...setup(), computer: computer('darwin') }, { client: 'claude-desktop', connect, rules: false });
    async function start(name) {
      symlinkSync('/bin/sh', join(home, name));
      const child = spawn(join(home, name), ['-c', 'echo; read line']);
      onTestFinished(() => void child.kill());
      await once(child.stdout, 'data');
    }
    await start('claude');
    expect(onMac(true)).toHaveLength(1);
    await start('Claude');
    expect(() => onMac(false)).toThrow('Claude Desktop is running');
  },
);
