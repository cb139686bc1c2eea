import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { z } from 'zod';
import { messageOf, PlainError } from '../../shared/errors';
import { flowName, type ListedFlow, LONGEST_NAME } from '../../shared/flow';
import { ensurePrivateFolder } from '../paths';
import { readJsonFile, writeJsonFile } from '../system/json-file';
import { writeWholeFile } from '../system/whole-file';
import type { AppName } from './format/describe';
import type { Flow } from './format/flow';
import { hashOf, type Origin, parseFlow, readFlowText } from './load';
import { outlineOf } from './variables';
import { Workspace } from './workspace';

/** A name that every system takes as that of a file. */
const PORTABLE =
  /^(?!(?:con|prn|aux|nul|com\p{N}|lpt\p{N})$)[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} _-]{0,58}[\p{L}\p{M}\p{N}])?$/iu;
/** The names of the flows whose files could not be given them, by file. */
const namesSchema = z.record(z.string(), z.string());

/** The name itself where that is portable, and otherwise its first words. */
export function fileStemOf(name: string): string {
  if (PORTABLE.test(name)) return name;
  const words = /^.{0,40}/u.exec(name.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim())?.[0].trim() ?? '';
  return PORTABLE.test(words) ? words : 'Flow';
}

/** Never throws, so that one broken flow does not hide the others. */
export function listed(
  name: string,
  read: () => string,
  secretNames: string[],
  appName?: AppName,
  origin?: Origin,
): ListedFlow {
  let source = '';
  try {
    source = read();
    const flow = parseFlow(source, name, origin);
    return { name, source, hash: flow.hash, outline: outlineOf(flow, secretNames, appName) };
  } catch (error) {
    return { name, source, hash: hashOf(source), problem: messageOf(error) };
  }
}

export function checkFlowName(name: string): void {
  if (flowName(name) === '') throw new PlainError('Give the flow a name.');
  if (flowName(name).length > LONGEST_NAME)
    throw new PlainError(`A flow’s name has at most ${LONGEST_NAME} characters.`);
}

/** The flows that the person has made or accepted, as files that they may also edit by hand. Names are never paths. */
export class FlowLibrary {
  readonly folder: string;
  readonly #namesFile: string;

  constructor(home: string) {
    this.folder = join(home, 'flows');
    this.#namesFile = join(this.folder, '.names.json');
  }

  list(secretNames: string[], appName?: AppName): ListedFlow[] {
    return [...this.#files()].map(([name, file]) =>
      listed(name, () => readFlowText(file), secretNames, appName, this.#originOf(file)),
    );
  }

  /** The name under which a flow is kept, if there is one. */
  find(name: string): string | undefined {
    const files = this.#files();
    return [name, flowName(name)].find((each) => files.has(each));
  }

  fileOf(name: string): string {
    const file = this.#files().get(this.find(name) ?? name);
    if (!file) throw new PlainError('There is no flow of that name.');
    return file;
  }

  source(name: string): string {
    return readFlowText(this.fileOf(name));
  }

  load(name: string): Flow {
    return parseFlow(this.source(name), this.find(name) ?? name, this.#originOf(this.fileOf(name)));
  }

  /** The hash that the flow is listed with. */
  hash(name: string): string {
    return listed(name, () => this.source(name), [], undefined, this.#originOf(this.fileOf(name))).hash;
  }

  /** `over` is the flow that was opened for editing, which must not have changed since. */
  async save(given: string, source: string, over?: { name: string; hash: string }): Promise<void> {
    const name = given === over?.name ? given : flowName(given);
    if (name !== over?.name) checkFlowName(name);
    const files = this.#files();
    const old = over && files.get(over.name);
    parseFlow(source, name, this.#originOf(old ?? this.#freeFile(name)));
    if (old && this.hash(over.name) !== over.hash)
      throw new PlainError('The file has changed since you opened it. Copy your text, then open the flow again.');
    if (old && over.name === name) return writeWholeFile(old, [source], { replace: true });
    if (files.has(name)) throw new PlainError(`There is already a flow named ${name}. Choose another name.`);
    const file = this.#freeFile(name);
    this.#keepName(file, name);
    await writeWholeFile(file, [source], { replace: false });
    if (old) this.remove(over.name);
  }

  remove(name: string): void {
    const file = this.fileOf(name);
    rmSync(file);
    this.#keepName(file, undefined);
  }

  /** A saved flow may use the files in this folder and below, and no others. */
  #originOf(file: string): Origin {
    const workspace = new Workspace(this.folder);
    return { workspace, path: join(workspace.root, basename(file)) };
  }

  /** It differs from every other file in more than letter case, which many disks ignore. */
  #freeFile(name: string): string {
    const fold = (stem: string): string => stem.normalize().toLowerCase().toUpperCase();
    const taken = new Set(readdirSync(ensurePrivateFolder(this.folder)).map((file) => fold(parse(file).name)));
    let stem = fileStemOf(name);
    for (let copy = 2; taken.has(fold(stem)); copy++) stem = `${fileStemOf(name)} ${copy}`;
    return join(this.folder, `${stem}.yaml`);
  }

  #names(): Record<string, string> {
    return readJsonFile(this.#namesFile, namesSchema) ?? {};
  }

  #keepName(file: string, name: string | undefined): void {
    const [names, key] = [this.#names(), basename(file)];
    const kept = name === parse(file).name ? undefined : name;
    if (names[key] !== kept) writeJsonFile(this.#namesFile, { ...names, [key]: kept });
  }

  #files(): Map<string, string> {
    const all = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const names = this.#names();
    const files = new Map<string, string>();
    for (const file of all.filter((each) => /^[^.].*\.ya?ml$/i.test(each)).sort((a, b) => b.localeCompare(a))) {
      const name = names[file.normalize()] ?? parse(file).name.normalize();
      // A file that was copied in by hand may claim a name that is taken.
      files.set(files.has(name) ? file : name, join(this.folder, file));
    }
    return new Map([...files].sort(([a], [b]) => a.localeCompare(b)));
  }
}
