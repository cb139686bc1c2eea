import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import { messageOf, PlainError } from '../../shared/errors';
import { flowNameSchema, type ListedFlow } from '../../shared/flow';
import { ensurePrivateFolder } from '../paths';
import { readDocumentText } from '../system/json-document';
import { writeWholeFile } from '../system/whole-file';
import { type Flow, hashOf, parseFlow } from './format/parse';
import { outlineOf } from './variables';

export function readFlowFile(file: string): Flow {
  return parseFlow(readDocumentText(file, 'flow'), parse(file).name, file);
}

/** Never throws, so that one broken flow does not hide the others. */
export function listed(name: string, read: () => string, secretNames: string[]): ListedFlow {
  let source = '';
  try {
    source = read();
    return { name, source, hash: hashOf(source), outline: outlineOf(parseFlow(source, name), secretNames) };
  } catch (error) {
    return { name, source, hash: hashOf(source), problem: messageOf(error) };
  }
}

export function checkFlowName(name: string): void {
  const problem = flowNameSchema.safeParse(name).error?.issues[0]?.message;
  if (problem) throw new PlainError(problem);
}

/** The flows that the person has made or accepted, as files that they may also edit by hand. Names are never paths. */
export class FlowLibrary {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'flows');
  }

  list(secretNames: string[]): ListedFlow[] {
    return [...this.#files()].map(([name, file]) => listed(name, () => readDocumentText(file, 'flow'), secretNames));
  }

  fileOf(name: string): string {
    const file = this.#files().get(name);
    if (!file) throw new PlainError('There is no flow of that name.');
    return file;
  }

  source(name: string): string {
    return readDocumentText(this.fileOf(name), 'flow');
  }

  load(name: string): Flow {
    return parseFlow(this.source(name), name);
  }

  /** `over` is the flow that was opened for editing, which must not have changed since. */
  async save(name: string, source: string, over?: { name: string; hash: string }): Promise<void> {
    if (name !== over?.name) checkFlowName(name);
    parseFlow(source, name);
    const files = this.#files();
    const old = over && files.get(over.name);
    if (old && hashOf(readDocumentText(old, 'flow')) !== over.hash)
      throw new PlainError('The file has changed since you opened it. Copy your text, then open the flow again.');
    const taken = [...files.keys()].find((other) => other.toLowerCase() === name.toLowerCase() && other !== over?.name);
    if (taken) throw new PlainError(`There is already a flow named ${taken}. Choose another name.`);
    const file = old && over.name === name ? old : join(ensurePrivateFolder(this.#folder), `${name}.yaml`);
    await writeWholeFile(file, [source], { replace: old !== undefined });
    // Where file names ignore case, a change of case alone has just written over the old file.
    if (old && old !== file && this.#files().has(name) && this.#files().has(over.name)) rmSync(old);
  }

  remove(name: string): void {
    rmSync(this.fileOf(name));
  }

  #files(): Map<string, string> {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    const files = names.filter((name) => /^[^.].*\.ya?ml$/i.test(name)).sort((a, b) => a.localeCompare(b));
    return new Map(files.map((name) => [parse(name).name.normalize(), join(this.#folder, name)]));
  }
}
