import { realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { resolve, win32 } from 'node:path';
import { appRoot } from '../../paths';

/** What stands in place of a folder of this computer. */
export const FOLDER = '[folder]';

/** A slash or a backslash, as it is written plainly, in JSON, in JSON within JSON, and in a URL. */
const SEPARATOR = String.raw`(?:[\\/]{1,4}|%2f|%5c)`;
/** A path with one name, such as /tmp, is also the end of a phone's paths and of links, which must stay readable. */
const STARTS_PATH = String.raw`(?:(?<![\p{L}\p{N}_.~\]\\/-])(?!//)|(?<=\\[nrt]|%[\da-f]{2}|file://))`;
const ENDS_NAME = String.raw`(?![\p{L}\p{N}_]|[.-][\p{L}\p{N}])`;

function spellingsOfCharacter(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const units = (text: string): string[] =>
    text.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  // macOS gives names back with their accents apart.
  const spellings = [...new Set([character, character.normalize('NFD')])].flatMap((form) => [
    RegExp.escape(form),
    RegExp.escape(encodeURIComponent(form)),
    [...form]
      .flatMap((part) => (/[a-z]/i.test(part) ? part : units(part).map((unit) => String.raw`\\{1,2}u${unit}`)))
      .join(''),
  ]);
  return `(?:${[...spellings, ...(character === ' ' ? [String.raw`\+|\\ `] : [])].join('|')})`;
}

function patternOf(folder: string): RegExp[] {
  const [, start = '', path = ''] = /^(~|[a-z]:)?(.*)/is.exec(folder.toWellFormed().normalize()) ?? [];
  const names = path.split(/[\\/]/).filter(Boolean);
  if (names.length === 0) return [];
  const prefix = start === '~' ? '~' : start && `(?:${start[0]}(?::|%3a))?`;
  const rest = names.map((name) => SEPARATOR + [...name].map(spellingsOfCharacter).join('')).join('');
  return [new RegExp((names.length === 1 ? STARTS_PATH : '') + prefix + rest + ENDS_NAME, 'giu')];
}

function isRooted(path: string): boolean {
  return win32.isAbsolute(path) || /^~[\\/]/.test(path);
}

/** As it was given, and with links and Windows' short names resolved, as errors name it. */
function namesOf(folder: string): string[] {
  const absolute = resolve(folder.replace(/^~(?=$|[\\/])/, () => homedir()));
  const names = isRooted(folder) ? [folder, absolute] : [absolute];
  try {
    return [...names, realpathSync.native(absolute)];
  } catch {
    return names;
  }
}

/** Hides this computer's folders, which name the person and their work. What lies below one stays readable. */
export class Folders {
  readonly #known = new Map<string, RegExp[]>();
  #patterns: RegExp[] = [];

  /** `home` is Chaperone's own folder. */
  constructor(home: string) {
    this.add([home, homedir(), tmpdir(), appRoot]);
  }

  add(folders: string[]): void {
    for (const name of folders.flatMap(namesOf)) if (!this.#known.has(name)) this.#known.set(name, patternOf(name));
    // One folder may lie in another.
    this.#patterns = [...this.#known].sort(([a], [b]) => b.length - a.length).flatMap(([, patterns]) => patterns);
  }

  hide(text: string): string {
    if (!/[\\/]|%[25][cf]/i.test(text)) return text;
    return this.#patterns.reduce((rest, pattern) => rest.replace(pattern, FOLDER), text);
  }

  /**
   * A profile's JSON with each of its install folders replaced by `nameOf` it. They are hidden in all text from now on.
   * A profile with none is returned as it is.
   */
  hideInProfile(json: string, nameOf: (folder: string) => string = () => FOLDER): string {
    const profile: { install?: { folders?: string[] } } = JSON.parse(json);
    const { install } = profile;
    if (!install?.folders?.length) return json;
    this.add(install.folders);
    return `${JSON.stringify({ ...profile, install: { ...install, folders: install.folders.map(nameOf) } }, null, 2)}\n`;
  }
}

/** An agent may ask to install a file from anywhere. This hides where it is in that step's texts, and keeps its name. */
export function installPathHider(tool: string, given: Record<string, unknown> = {}): (text: string) => string {
  const { path } = given;
  if (tool !== 'manage_app' || typeof path !== 'string' || !/[\\/]./.test(path)) return (text) => text;
  const hidden = (): string => `${FOLDER}/${win32.basename(path)}`;
  const spellings = [...new Set([JSON.stringify(path).slice(1, -1), path])];
  return (text) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, hidden), text);
}
