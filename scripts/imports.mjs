import { isBuiltin } from 'node:module';
import { posix } from 'node:path';

/**
 * What each folder of src/main, or of src, may import besides itself and npm packages: other folders, or parts of
 * them. `node` is Node's own modules, and `paths` is src/main/paths.ts. A row may name only rows below it, so that
 * folders cannot form a cycle.
 */
export const ALLOWED = {
  renderer: 'shared',
  preload: 'shared electron',
  desktop:
    'doctor clients app mcp/bridge-command tools flows session policy devices evidence audit system paths shared node electron',
  cli: 'doctor clients app companion mcp tools flows session gate/result observe/known-values policy devices/upstream devices/ios/discovery evidence audit system paths shared node',
  doctor:
    'clients app/devices mcp session/vault policy/profiles simulator/scrcpy/encoder devices audit paths shared node',
  clients: 'system shared node',
  app: 'companion mcp session selftest gate notes observe/known-values observe/ocr policy/profiles simulator/backend devices audit system paths shared node',
  companion: 'mcp/http-refusal session approvals/answers audit/chain/locks system paths shared node',
  mcp: 'tools session gate policy/profiles devices/android/adb/quote system paths shared node',
  tools: 'flows session gate notes observe policy devices/device screen system shared node',
  flows: 'session gate observe policy devices/device devices/gestures screen system paths shared node',
  session:
    'selftest gate notes approvals observe policy devices/device audit/contract audit/flow-sums screen/mask system shared node',
  selftest: 'devices/device devices/deadline screen system shared node',
  gate: 'notes approvals observe policy devices/device audit/contract audit/flow-sums screen system paths shared node',
  notes: 'policy screen system shared node',
  approvals: 'system shared node',
  observe: 'policy devices screen system paths shared node',
  evidence: 'audit system shared node',
  audit: 'policy/privacy system paths shared node',
  policy: 'screen system paths shared node',
  simulator: 'devices system shared node',
  devices: 'screen system paths shared node',
  screen: 'system/map-texts shared node',
  system: 'paths shared node',
  paths: 'shared node',
  shared: '',
};

const TEST_CODE = /\.test(\.\w+)?$|\/(testing|fixtures)\//;
/** The forms that Biome gives an import or a re-export. Types count too. */
const IMPORT = /(?:^(?:import|export|\})[^'\n]*\bfrom |^import |\b(?:import|require)\()'([^']+)'/gm;

/** A path as the rows write it. One outside src starts with `..`, which no row names. */
const nameOf = (path) => posix.relative('src', path).replace(/^main\/|\.\w+$/g, '');
const folderOf = (name) => name.split('/')[0];
const entriesOf = (row) => row.split(' ').filter(Boolean);

/** The name that an import needs in its file's row, if it needs any. */
function importedName(path, specifier) {
  if (isBuiltin(specifier)) return 'node';
  if (/^electron\b/.test(specifier)) return 'electron';
  if (!specifier.startsWith('.')) return undefined;
  const target = posix.join(posix.dirname(path), specifier);
  return /^(package\.json$|resources\/)/.test(target) ? undefined : nameOf(target);
}

/** `path` is from the project's root, with forward slashes. Tests may import anything, and only they import tests. */
export function importProblems(allowed, path, source) {
  if (TEST_CODE.test(path)) return [];
  const folder = folderOf(nameOf(path));
  if (!Object.hasOwn(allowed, folder)) return [`${path}: ${folder} has no row.`];
  const entries = [folder, ...entriesOf(allowed[folder])];
  const isAllowed = (name) => !TEST_CODE.test(name) && entries.some((entry) => `${name}/`.startsWith(`${entry}/`));
  return [...source.matchAll(IMPORT)]
    .flatMap(([, specifier]) => importedName(path, specifier) ?? [])
    .filter((name) => !isAllowed(name))
    .map((name) => `${path}: ${folder} may not import ${name}.`);
}

export function orderProblems(allowed) {
  const folders = Object.keys(allowed);
  return folders.flatMap((folder, index) =>
    entriesOf(allowed[folder])
      .filter((entry) => !['node', 'electron', ...folders.slice(index + 1)].includes(folderOf(entry)))
      .map((entry) => `${folder} names ${entry}, which is not in a row below it.`),
  );
}
