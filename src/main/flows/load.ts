import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import { messageOf } from '../../shared/errors';
import { DocumentError } from '../system/json-document';
import type { Block, Flow, Step } from './format/flow';
import { DEEPEST, type Links, type ParsedFile, parseFile, TOO_DEEP } from './format/parse';
import { describeProblem, FlowError, type Problem } from './format/problems';
import { readYaml } from './format/yaml-file';
import { syntaxFault } from './script/syntax';
import { LARGEST_MEDIA, readBytes, readText, Workspace } from './workspace';

/** Counting those of a subflow each time that it is named. */
const MOST_IN_ALL = 5000;
const MOST_FILES = 500;

/** Where a flow's text is kept. */
export interface Origin {
  workspace: Workspace;
  path: string;
  /** The flow's file, as problems name it. */
  shown?: string;
}

/** One file with all that it leads to. */
interface Loaded {
  parsed?: ParsedFile;
  /** By absolute path. */
  texts: Map<string, string>;
  media: Map<string, Buffer>;
  problems: Problem[];
}

export function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function readFlowText(file: string): string {
  try {
    return readText(file);
  } catch (error) {
    throw new FlowError([{ file, line: 1, text: `the file ${messageOf(error)}` }]);
  }
}

/** Throws a FlowError with everything that cannot run. `within` is the folder that was named, if one was. */
export function loadFlow(file: string, within?: string): Flow {
  const source = readFlowText(file);
  const folder = realpathSync.native(dirname(file));
  const workspace = Workspace.around(folder, within);
  const flow = parseFlow(source, parse(file).name, { workspace, path: join(folder, basename(file)), shown: file });
  return { ...flow, unhashed: { workspace, folder } };
}

/** As `loadFlow`. A text with no origin can use no other file. */
export function parseFlow(source: string, name: string, origin?: Origin): Flow {
  const loader = new Loader(name, origin);
  const { parsed, problems, texts, media } = loader.load(origin?.path ?? name, source, 0, origin ? [origin.path] : []);
  if (parsed && problems.length === 0) problems.push(...sizeProblems(parsed, origin?.shown ?? name));
  if (!parsed || problems.length > 0)
    throw new FlowError([...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()]);
  const keyed = <T>(map: Map<string, T>): Map<string, T> =>
    new Map([...map].map(([path, content]) => [loader.fromFolder(path), content]));
  const [files, others] = [keyed(texts), keyed(media)];
  const hashes = [...files, ...others].slice(1).map(([path, content]) => [path, hashOf(content)]);
  const hash = hashOf(hashes.length === 0 ? source : JSON.stringify([hashOf(source), hashes]));
  return { ...parsed, name, hash, files, media: others };
}

/** A subflow is read once, however often it is named, so its steps are counted here. */
function sizeProblems(flow: Block, file: string): Problem[] {
  let count = 0;
  const problemIn = (step: Step, depth: number): string | undefined => {
    if (++count > MOST_IN_ALL) return `with its subflows, a flow has at most ${MOST_IN_ALL} steps`;
    if (depth > DEEPEST) return TOO_DEEP;
    for (const inner of 'block' in step ? allSteps(step.block) : []) {
      const problem = problemIn(inner, depth + 1);
      if (problem) return problem;
    }
    return undefined;
  };
  for (const step of allSteps(flow)) {
    const text = problemIn(step, 0);
    if (text) return [{ file, line: step.line, text }];
  }
  return [];
}

export function allSteps({ onStart, steps, onComplete }: Block): Step[] {
  return [...onStart, ...steps, ...onComplete];
}

/** Reads each file of one flow once, so that what is hashed is what runs. */
class Loader {
  readonly #paths = new Set<string>();
  readonly #subflows = new Map<string, Loaded>();
  readonly #scripts = new Map<string, string>();
  readonly #media = new Map<string, Buffer>();

  constructor(
    readonly name: string,
    readonly origin?: Origin,
  ) {}

  fromFolder(path: string): string {
    return this.origin ? relative(dirname(this.origin.path), path).replaceAll(sep, '/') : path;
  }

  /** `callers` are the real paths of this file and of those that led to it. */
  load(path: string, source: string, depth: number, callers: string[]): Loaded {
    const loaded: Loaded = { texts: new Map([[path, source]]), media: new Map(), problems: [] };
    const file = this.#shown(path);
    const own: Problem[] = [];
    const report = (line: number, text: string): void => void own.push({ file, line, text });
    const links = { ...this.#links(path, loaded, callers), report };
    try {
      loaded.parsed = parseFile(readYaml(source, file), this.fromFolder(path), links, depth);
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      own.push(...error.problems);
    }
    loaded.problems.unshift(...own.sort((a, b) => a.line - b.line));
    return loaded;
  }

  #shown(path: string): string {
    const shown = this.origin?.shown ?? this.name;
    if (!this.origin || path === this.origin.path) return shown;
    return join(this.origin.shown ? dirname(shown) : '', this.fromFolder(path));
  }

  #links(from: string, loaded: Loaded, callers: string[]): Omit<Links, 'report'> {
    const find = (written: string): [path: string, real: string] => {
      if (!this.origin)
        throw new DocumentError('cannot be used, since this flow has no folder. Write the commands inline');
      const path = resolve(dirname(from), written);
      if (this.#paths.add(path).size > MOST_FILES)
        throw new DocumentError(`is past the ${MOST_FILES} files that a flow may use`);
      return [path, this.origin.workspace.find(path)];
    };
    return {
      subflow: (written, depth) => {
        const [path, real] = find(written);
        if (callers.includes(real)) {
          const cycle = [...callers.slice(callers.indexOf(real)), real].map((each) => basename(each));
          throw new DocumentError(`would run itself: ${cycle.join(' → ')}`);
        }
        const inner = this.#subflows.get(path) ?? this.load(path, readText(real), depth, [...callers, real]);
        this.#subflows.set(path, inner);
        for (const [each, text] of inner.texts) loaded.texts.set(each, text);
        for (const [each, bytes] of inner.media) loaded.media.set(each, bytes);
        loaded.problems = [...new Set([...loaded.problems, ...inner.problems])];
        return inner.parsed;
      },
      script: (written) => {
        const [path, real] = find(written);
        const source = this.#scripts.get(path) ?? readText(real);
        this.#scripts.set(path, source);
        const fault = !loaded.texts.has(path) && syntaxFault(source);
        if (fault) {
          const text = `this is not valid JavaScript. ${fault.message}`;
          loaded.problems.push({ file: this.#shown(path), line: fault.line, text });
        }
        loaded.texts.set(path, source);
        return source;
      },
      media: (written) => {
        const [path, real] = find(written);
        const bytes = this.#media.get(path) ?? readBytes(real, LARGEST_MEDIA);
        this.#media.set(path, bytes);
        loaded.media.set(path, bytes);
      },
    };
  }
}
