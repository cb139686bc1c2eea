import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { manifest, root, run } from './run.mjs';

/** src/main/desktop/updater.ts knows the deb by this folder. */
const APP_FOLDER = '/opt/Chaperone';
const SUMMARY = 'Supervise an AI agent on your phone';

const DEPENDS = [
  'libc6',
  'libgtk-3-0',
  'libnss3',
  // On Ubuntu 24.04, libasound2 is a virtual package with a second provider, which Electron cannot use.
  'libasound2t64 | libasound2',
  'libgbm1',
  'libnotify4',
  'libsecret-1-0',
  'xdg-utils',
];

/** To dpkg, a tilde sorts a pre-release before its release. */
const VERSION = manifest.version.replaceAll('-', '~');

const lines = (fields, separator) =>
  Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}${separator}${value}\n`)
    .join('');

function control({ homepage, maintainer }, architecture, kilobytes) {
  const fields = {
    Package: manifest.name,
    Version: VERSION,
    Architecture: architecture,
    Maintainer: maintainer,
    'Installed-Size': kilobytes,
    Depends: DEPENDS.join(', '),
    Recommends: 'adb',
    Section: 'devel',
    Priority: 'optional',
    Homepage: homepage,
    Description: `${SUMMARY}\n ${manifest.description.replace(/(.{1,78})(?: |$)/g, '$1\n ').trimEnd()}`,
  };
  return lines(fields, ': ');
}

function desktopEntry({ appId }) {
  const fields = {
    Type: 'Application',
    Name: manifest.productName,
    Comment: SUMMARY,
    Exec: `${APP_FOLDER}/chaperone-app`,
    Icon: appId,
    // Electron 41 gives its window this class. A window that has the app's id is matched by this file's name.
    StartupWMClass: manifest.productName,
    Categories: 'Development;',
  };
  return `[Desktop Entry]\n${lines(fields, '=')}`;
}

const changelog = ({ maintainer }) => `${manifest.name} (${VERSION}) stable; urgency=medium

  * NEWS.gz lists the changes.

 -- ${maintainer}  ${new Date().toUTCString().replace('GMT', '+0000')}
`;

const COPYRIGHT = `Copyright ${new Date().getFullYear()} ${manifest.author}
Its license is in /usr/share/common-licenses/${manifest.license}.
What it bundles is credited in ${APP_FOLDER}/resources/THIRD-PARTY-NOTICES.txt
and ${APP_FOLDER}/LICENSES.chromium.html.
`;

/** The package's files outside the app's own folder. */
function systemFiles(identity) {
  const own = (path) => readFileSync(join(root, path));
  const docs = `usr/share/doc/${manifest.name}`;
  return {
    [`usr/share/applications/${identity.appId}.desktop`]: desktopEntry(identity),
    [`usr/share/icons/hicolor/128x128/apps/${identity.appId}.png`]: own('resources/icons/icon-128.png'),
    [`usr/share/lintian/overrides/${manifest.name}`]: own('resources/package/lintian-overrides'),
    [`${docs}/copyright`]: COPYRIGHT,
    [`${docs}/changelog.gz`]: gzipSync(changelog(identity), { level: 9 }),
    [`${docs}/NEWS.gz`]: gzipSync(own('CHANGELOG.md'), { level: 9 }),
  };
}

/** Makes a deb in `output` from the unpacked app, and returns its path. It runs no script when it is installed. */
export async function buildDeb({ unpacked, output, identity, release }) {
  const architecture = (await run('dpkg', ['--print-architecture'])).trim();
  const deb = join(output, `${manifest.productName}-linux-${architecture}.deb`);
  const tree = mkdtempSync(join(output, 'deb-'));
  const place = (path) => {
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    return join(tree, path);
  };
  try {
    cpSync(unpacked, place(APP_FOLDER), { recursive: true, filter: (path) => path !== join(unpacked, 'AppRun') });
    symlinkSync(`${APP_FOLDER}/chaperone`, place('usr/bin/chaperone'));
    for (const [path, contents] of Object.entries(systemFiles(identity))) writeFileSync(place(path), contents);
    const kilobytes = Number.parseInt(await run('du', ['-sk', '--apparent-size', tree]), 10);
    writeFileSync(place('DEBIAN/control'), control(identity, architecture, kilobytes));
    // Whatever the builder's umask, every user may read the app and only root may change it.
    await run('chmod', ['-R', 'u=rwX,go=rX,a-s', tree]);
    // Debian's policy has libraries not executable.
    await run('find', [tree, '-type', 'f', '-name', '*.so*', '-exec', 'chmod', 'a-x', '{}', '+']);
    // Chromium turns to this helper where the system withholds user namespaces, as Ubuntu 24.04 does.
    chmodSync(join(tree, APP_FOLDER, 'chrome-sandbox'), 0o4755);
    await run('dpkg-deb', ['--root-owner-group', ...(release ? ['-Zxz'] : ['-Zgzip', '-z3']), '--build', tree, deb]);
  } finally {
    rmSync(tree, { recursive: true });
  }
  return deb;
}
