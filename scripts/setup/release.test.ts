import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { buildDeb } from './deb-package.mjs';
import { readIdentity } from './identity.mjs';
import { builderConfig, packageApp } from './installers.mjs';
import { addToFeed, gatherRelease } from './release-files.mjs';
import { hasProgram, manifest, root } from './run.mjs';
import { STAND_INS } from './runtime.mjs';
import { releaseRunners, releaseSigning, SIGNERS } from './signing.mjs';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'chaperone-release-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

function write(path, contents = path) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), contents);
  return join(folder, path);
}

const readYaml = (...path) => parse(readFileSync(join(...path), 'utf8'));
const TAGGED = {
  GITHUB_REPOSITORY: 'Acme/phones',
  GITHUB_REPOSITORY_ID: '42',
  GITHUB_REF_NAME: `v${manifest.version}`,
};
const [APPLE, AZURE, PFX] = SIGNERS.map(({ secrets }) =>
  Object.fromEntries(secrets.map((name) => [name, `<${name}>`])),
);

describe('signing', () => {
  const MACS = ['macos-15', 'macos-15-intel'];

  test.each([
    ['no secrets', {}, []],
    ['unset secrets, which the workflow gives as empty', { APPLE_ID: '', AZURE_CLIENT_ID: '' }, []],
    ['Apple', APPLE, MACS],
    ['Azure', AZURE, ['windows-2025']],
    ['a certificate', PFX, ['windows-2025']],
    ['Apple and Azure', { ...APPLE, ...AZURE }, [...MACS, 'windows-2025']],
  ])('with %s, builds Linux and what can be signed', (_, secrets, others) => {
    expect(releaseRunners({ ...TAGGED, ...secrets })).toEqual(['ubuntu-24.04', ...others]);
  });

  test('names any one secret that a set lacks', () => {
    for (const secrets of [APPLE, AZURE, PFX]) {
      for (const name of Object.keys(secrets)) {
        expect(() => releaseRunners({ ...TAGGED, ...secrets, [name]: '' })).toThrow(`also needs ${name}.`);
      }
    }
  });

  test('refuses two signers for Windows, a system with none, another tag and the fallback runtime', async () => {
    expect(() => releaseRunners({ ...TAGGED, ...AZURE, ...PFX })).toThrow('both Azure and a Windows certificate');
    expect(() => releaseSigning({ ...TAGGED, ...AZURE }, 'darwin')).toThrow(/MAC_CERTIFICATE.*APPLE_TEAM_ID/);
    expect(() => releaseSigning({ ...TAGGED, ...APPLE }, 'win32')).toThrow(/AZURE_TENANT_ID.*or WINDOWS_CERTIFICATE/);
    expect(() => releaseSigning({ ...TAGGED, GITHUB_REF_NAME: 'v0.0.0' }, 'linux')).toThrow('the tag is v0.0.0');
    expect(() => releaseSigning({ ...TAGGED, GITHUB_REPOSITORY_ID: '' }, 'linux')).toThrow('GITHUB_REPOSITORY_ID');
    const fallback = { runtime: join(STAND_INS.at(-1), 'electron'), targets: [], signing: {} };
    await expect(packageApp(fallback)).rejects.toThrow('official Electron');
  });

  test('hands electron-builder its settings, and makes it fail rather than leave a file unsigned', async () => {
    const identity = await readIdentity(TAGGED);
    expect(builderConfig(identity, releaseSigning({ ...TAGGED, ...AZURE }, 'win32'))).toMatchObject({
      forceCodeSigning: true,
      publish: { provider: 'github', owner: 'Acme', repo: 'phones' },
      win: { azureSignOptions: { endpoint: '<AZURE_SIGNING_ENDPOINT>', publisherName: '<AZURE_SIGNING_PUBLISHER>' } },
    });
    expect(releaseSigning({ ...TAGGED, ...APPLE }, 'darwin')).toEqual({
      config: { forceCodeSigning: true },
      variables: { CSC_LINK: '<MAC_CERTIFICATE>', CSC_KEY_PASSWORD: '<MAC_CERTIFICATE_PASSWORD>' },
    });
    expect(builderConfig(identity).publish).toBeNull();
  });

  test('the workflow tells the plan of every secret, and gives each only to its own system', () => {
    const { jobs } = readYaml(root, '.github/workflows/ci.yml');
    const [plan, build] = [jobs.plan, jobs.installers].map(({ steps }) => steps.find(({ env }) => env).env);
    for (const { platform, secrets } of SIGNERS) {
      for (const name of secrets) {
        expect(plan[name]).toContain(`secrets.${name} && 'set'`);
        expect(build[name]).toContain(`'${platform === 'darwin' ? 'macOS' : 'Windows'}' && secrets.${name} `);
      }
    }
  });

  test('on macOS the app, and not its helpers, may ask to send Apple events', () => {
    const { mac } = readYaml(root, 'electron-builder.yml');
    const mayAsk = (file) => /automation\.apple-events<\/key>\s*<true/.test(readFileSync(join(root, file), 'utf8'));
    expect([mac.entitlements, mac.entitlementsInherit].map(mayAsk)).toEqual([true, false]);
    expect(mac.extendInfo).toHaveProperty('NSAppleEventsUsageDescription');
  });
});

describe("the app's identity", () => {
  beforeEach(() => write('electron-builder.yml', 'productName: Chaperone'));

  function cloneOf(remote) {
    execFileSync('git', ['init', '-q'], { cwd: folder });
    if (remote) execFileSync('git', ['remote', 'add', 'origin', remote], { cwd: folder });
    return readIdentity({}, folder);
  }

  test("a release's id outlives a rename and a transfer", async () => {
    for (const GITHUB_REPOSITORY of ['Acme/phones', 'other/name']) {
      expect(await readIdentity({ ...TAGGED, GITHUB_REPOSITORY }, folder)).toMatchObject({
        appId: 'io.github.r42.chaperone',
        homepage: `https://github.com/${GITHUB_REPOSITORY}`,
      });
    }
  });

  test.each([
    'git@github.com:9Lives/my_phone.js.git',
    'ssh://git@github.com:22/9Lives/my_phone.js',
    'https://sam:token@github.com/9Lives/my_phone.js.git/',
  ])('comes from the remote %s', async (remote) => {
    expect(await cloneOf(remote)).toMatchObject({
      appId: 'io.github.r9lives.my-phone-js',
      homepage: 'https://github.com/9Lives/my_phone.js',
      maintainer: '9Lives <9Lives@users.noreply.github.com>',
    });
  });

  test.each([undefined, '/srv/github.com/a/b', 'https://notgithub.com/a/b'])('with the remote %s', async (remote) => {
    expect(await cloneOf(remote)).toEqual({ appId: 'local.chaperone', maintainer: 'The Chaperone authors' });
  });

  test('keeps an id that electron-builder.yml names', async () => {
    write('electron-builder.yml', 'appId: com.acme.chaperone');
    expect((await readIdentity(TAGGED, folder)).appId).toBe('com.acme.chaperone');
  });
});

describe('gathering a release', () => {
  const build = (machine, feed, name) => addToFeed(join(folder, machine, feed), write(`${machine}/${name}`));
  const gather = (name = 'release') => gatherRelease(join(folder, 'built'), join(folder, name));

  test('takes Linux alone, which is downloaded with no folder of its own', () => {
    build('built', 'latest-linux.yml', 'a.deb');
    gather();
    expect(readdirSync(join(folder, 'release')).sort()).toEqual(['SHA256SUMS', 'a.deb', 'latest-linux.yml']);
    const sum = createHash('sha256').update('built/a.deb').digest('hex');
    expect(readFileSync(join(folder, 'release/SHA256SUMS'), 'utf8')).toContain(`${sum}  a.deb\n`);
  });

  test('lists both kinds of Mac in one feed', () => {
    for (const arch of ['arm64', 'x64']) build(`built/${arch}`, 'latest-mac.yml', `${arch}.zip`);
    gather();
    const { version, files } = readYaml(folder, 'release/latest-mac.yml');
    expect([version, files.map(({ url }) => url).sort()]).toEqual([manifest.version, ['arm64.zip', 'x64.zip']]);
  });

  test('refuses a release that would not update', () => {
    write('built/a.deb');
    expect(() => gather('first')).toThrow('no update feed');
    build('built', 'latest-linux.yml', 'a.deb');
    write('built/a.deb', 'changed');
    expect(() => gather('second')).toThrow('lists a.deb');
  });
});

test.runIf(hasProgram('dpkg-deb'))('the deb has the command and the sandbox helper, for every user', async () => {
  for (const name of ['chaperone', 'chrome-sandbox', 'AppRun']) chmodSync(write(`app/${name}`), 0o700);
  chmodSync(write('app/resources.pak'), 0o666);
  const deb = await buildDeb({ unpacked: join(folder, 'app'), output: folder, identity: await readIdentity(TAGGED) });
  const show = (flag) => spawnSync('dpkg-deb', [flag, deb], { encoding: 'utf8' }).stdout;
  const listing = show('--contents').replace(/ +\d+ [\d-]+ [\d:]+ \./g, ' ');
  expect(listing.split('\n')).toEqual(
    expect.arrayContaining([
      'drwxr-xr-x root/root /',
      '-rwsr-xr-x root/root /opt/Chaperone/chrome-sandbox',
      '-rwxr-xr-x root/root /opt/Chaperone/chaperone',
      '-rw-r--r-- root/root /opt/Chaperone/resources.pak',
      'lrwxrwxrwx root/root /usr/bin/chaperone -> /opt/Chaperone/chaperone',
    ]),
  );
  expect(listing).not.toContain('AppRun');
  expect(show('--field')).toContain('Homepage: https://github.com/Acme/phones\n');
});
