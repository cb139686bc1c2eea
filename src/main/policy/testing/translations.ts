import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeXML } from 'entities';
import { parse } from 'yaml';

export interface Source {
  repo: string;
  commit: string;
  /** A path with LOCALE in it, to JSON or YAML files. Without it, the source is an Android app. */
  files?: string;
}

export interface Translated {
  /** Where an Android string is: its `res` folder. */
  folder: string;
  name: string;
  english: string;
  /** By locale, English included. A text that was left in English is not a translation. */
  texts: Map<string, string>;
}

const ANDROID_FILE = /^(?<folder>.*)\/values(-(?<locale>[a-z]{2,3}(-r[A-Z]+)?))?\/[^/]*string[^/]*\.xml$/;
const PLACEHOLDER = /%(\d+\$)?[\d.]*[sdf@]|%?\{+[^{}]*\}+|\^\d|(?<!\S):[a-zA-Z]\w+/g;
/** Android's old codes, and two that name a country. */
const LANGUAGE_CODES = { iw: 'he', in: 'id', no: 'nb', jp: 'ja', ua: 'uk' };

function androidStrings(xml: string): [string, string][] {
  return [...xml.matchAll(/<string\s[^>]*?name="([\w.]+)"[^>]*(?<!\/)>(.*?)<\/string>/gs)].map(([, name, text]) => [
    name,
    decodeXML(text.replace(/<!\[CDATA\[|\]\]>|<[^>]*>/g, ''))
      .replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
      .replaceAll('\\n', '\n')
      .trim()
      .replace(/^"|"$|\\/g, ''),
  ]);
}

export function stringsIn(file: string): Map<string, string> {
  return new Map(existsSync(file) ? androidStrings(readFileSync(file, 'utf8')) : []);
}

function leaves(value: unknown, name = ''): [string, string][] {
  if (typeof value === 'string') return [[name, value]];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => leaves(inner, `${name}.${key}`));
}

function stringsOf(path: string, content: string, locale: string): [string, string][] {
  if (path.endsWith('.xml')) return androidStrings(content);
  if (!path.endsWith('.yml')) return leaves(JSON.parse(content));
  const tree = parse(content, { uniqueKeys: false, logLevel: 'silent' });
  return leaves(tree?.[locale] ?? tree);
}

/** The strings that people translated in a repository. `clones` holds a clone of it, in a folder named `owner+name`. */
export function translationsOf({ repo, commit, files }: Source, clones: string): Translated[] {
  const clone = join(clones, repo.replace('/', '+'));
  if (!existsSync(clone)) throw new Error(`Clone https://github.com/${repo} into ${clone} first.`);
  const git = (args: string[], input?: string) =>
    execFileSync('git', ['-C', clone, ...args], { input, maxBuffer: 2 ** 30 });
  const pattern = files ? new RegExp(`^${files.replace('LOCALE', '(?<locale>[a-z]{2,3}([-_]\\w+)?)')}$`) : ANDROID_FILE;
  const paths = git(['ls-tree', '-r', '--name-only', commit])
    .toString()
    .split('\n')
    .filter((path) => pattern.test(path));
  const blobs = git(['cat-file', '--batch'], paths.map((path) => `${commit}:${path}\n`).join(''));
  const strings = new Map<string, Translated>();
  let offset = 0;
  for (const path of paths) {
    const start = blobs.indexOf('\n', offset) + 1;
    const size = Number(/ blob (\d+)\n$/.exec(blobs.toString('utf8', offset, start))?.[1]);
    if (Number.isNaN(size)) throw new Error(`${clone} lacks ${path} at ${commit}.`);
    offset = start + size + 1;
    const { folder = '', locale: written = 'en' } = pattern.exec(path).groups;
    const locale = written.replace(/-r|_/, '-').replace(/^[a-z]+/, (code) => LANGUAGE_CODES[code] ?? code);
    for (const [name, raw] of stringsOf(path, blobs.toString('utf8', start, start + size), written)) {
      const key = `${folder} ${name}`;
      if (!strings.has(key)) strings.set(key, { folder, name, english: '', texts: new Map() });
      const text = raw.replace(PLACEHOLDER, '2').replace(/\s+/g, ' ').trim();
      if (text && !text.startsWith('@')) strings.get(key).texts.set(locale, text);
    }
  }
  return [...strings.values()].flatMap(({ texts, ...string }) => {
    const english = texts.get('en') ?? texts.get('en-US') ?? texts.get('en-GB');
    const translated = [...texts].filter(([locale, text]) => !/^en\b/.test(locale) && text !== english);
    return english ? { ...string, english, texts: new Map([['en', english], ...translated]) } : [];
  });
}
