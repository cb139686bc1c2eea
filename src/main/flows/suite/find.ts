import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { PlainError } from '../../../shared/errors';
import { quote } from '../../system/json-document';
import type { FlowLibrary } from '../library';
import { looksLikeConfig, readConfig, type SuiteConfig } from './config';

export interface FoundFlow {
  /** It may not exist, or not be a flow. Whoever reads it says so. */
  file: string;
  /** The folder that was given, if the flow was found in one. */
  folder?: string;
  /** Its name, if it is a saved flow. */
  saved?: string;
}

export interface FindOptions {
  /** Stands in for the folders' own config.yaml. */
  config?: string;
  library?: FlowLibrary;
}

const CONFIG_NAMES = ['config.yaml', 'config.yml'];
const GLOB_PARTS: Record<string, string> = { '**': '.*', '*': '[^/]*', '?': '[^/]', '{': '(?:', '}': ')' };

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/**
 * The flows that `paths` stand for, chosen as Maestro chooses them, but before tags are applied. A name stands for a
 * file or a folder before a saved flow, unless that folder has no flows.
 */
export function findFlows(paths: string[], options: FindOptions = {}): { flows: FoundFlow[]; config: SuiteConfig } {
  const configFile =
    options.config ??
    paths
      .filter(isFolder)
      .flatMap((folder) => CONFIG_NAMES.map((name) => join(folder, name)))
      .find((file) => existsSync(file));
  const config = configFile === undefined ? {} : readConfig(configFile);
  const globs = config.flows ?? ['*'];
  const isConfig = (file: string): boolean =>
    CONFIG_NAMES.includes(basename(file)) || resolve(file) === resolve(configFile ?? '') || looksLikeConfig(file);

  const found = paths.flatMap((path): FoundFlow[] => {
    // The shell's `*.yaml` includes the config.
    if (existsSync(path) && !isFolder(path)) return paths.length > 1 && isConfig(path) ? [] : [{ file: path }];
    const files = isFolder(path) ? filesIn(path, globs).filter((file) => !isConfig(file)) : [];
    if (files.length > 0) return files.map((file) => ({ file, folder: path }));
    const saved = options.library?.find(path);
    if (options.library && saved !== undefined) return [{ file: options.library.fileOf(saved), saved }];
    return isFolder(path) ? [] : [{ file: path }];
  });
  if (found.length === 0) {
    const why = config.flows
      ? `Nothing matches the flows of ${configFile}: ${globs.map(quote).join(', ')}.`
      : 'Subfolders count only if a config.yaml names them, as in flows: ["**"].';
    throw new PlainError(`There are no flows in ${paths.join(', ')}. ${why}`);
  }
  return { flows: [...new Map(found.map((flow) => [resolve(flow.file), flow])).values()], config };
}

function filesIn(folder: string, globs: string[]): string[] {
  const wanted = globs.filter((glob) => !glob.startsWith('!'));
  const included = wanted.map(globPattern);
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => globPattern(glob.slice(1)));
  const isSelected = (file: string): boolean => {
    const path = relative(folder, file).replaceAll(sep, '/').normalize();
    return included.some((glob) => glob.test(path)) && !excluded.some((glob) => glob.test(path));
  };
  // macOS leaves a ._ file beside each file on a disk or in an archive that has no place for its attributes.
  return readdirSync(folder, { withFileTypes: true, recursive: wanted.some((glob) => /\/|\*\*/.test(glob)) })
    .filter((entry) => !entry.isDirectory() && /^(?!\._).*\.ya?ml$/i.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter(isSelected)
    .sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** Java's globs, which differ from the shell's: `**` crosses folders wherever it stands, and the slash after it must be there. */
function globPattern(glob: string): RegExp {
  const plain = glob.normalize().replace(/^\.\//, '');
  let depth = 0;
  const source = plain.replace(/\*\*|\[[^\]]+\]|\\?./gs, (part) => {
    if (part === '{') depth++;
    if (part === '}') depth--;
    if (part === ',' && depth > 0) return '|';
    if (/^\[./.test(part)) return part.replace(/[\\^]/g, '\\$&').replace(/^\[!/, '[^/');
    return GLOB_PARTS[part] ?? part.slice(-1).replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
  });
  try {
    return new RegExp(`^${source}$`, 's');
  } catch {
    throw new PlainError(`${quote(glob)}, under flows in the config, is not a valid pattern. Check its brackets.`);
  }
}
