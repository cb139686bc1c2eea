import type { Android, Process } from '../system/android';
import { type Call, Exit, type Program, type Streams, wait } from './call';
import { glob, openFile, readFile } from './files';
import { type Command, type Part, parse, type Redirect, type Script, ShellSyntaxError, type Word } from './parse';

const NAME = '/system/bin/sh';
const HANGUP = 129;
const KILLED = 143;
const FIRST_VARIABLES = {
  HOME: '/',
  PATH: '/system/bin',
  SHELL: NAME,
  USER: 'shell',
  TMPDIR: '/data/local/tmp',
  '?': '0',
  '#': '0',
};

export type Programs = ReadonlyMap<string, Program>;

/** An interpreter that starts no process of the computer's: every program is a function of the phone's. */
export class Shell {
  #exited = false;
  #ignoresHangup = false;
  /** A command line's only command takes the shell's place. adbd signals no other process at a hangup. */
  #replaced = false;
  readonly #android: Android;
  readonly #programs: Programs;
  readonly #signal: AbortSignal;
  readonly #variables: Map<string, string>;

  constructor(
    android: Android,
    programs: Programs,
    signal: AbortSignal,
    variables = new Map(Object.entries(FIRST_VARIABLES)),
  ) {
    this.#android = android;
    this.#programs = programs;
    this.#signal = signal;
    this.#variables = variables;
  }

  /** Runs a command line, and returns its exit status. */
  async run(source: string, streams: Streams, fromStdin = false): Promise<number> {
    try {
      const script = parse(source);
      this.#replaced = !fromStdin && script.length === 1 && script[0]?.pipeline.length === 1;
      return await this.#script(script, streams);
    } catch (error) {
      if (!(error instanceof ShellSyntaxError)) throw error;
      streams.err(`${NAME}: ${error.message}\n`);
      return 1;
    }
  }

  #child(): Shell {
    return new Shell(this.#android, this.#programs, this.#signal, new Map(this.#variables));
  }

  async #script(script: Script, streams: Streams): Promise<number> {
    let status = 0;
    for (const { after, pipeline } of script) {
      if (this.#signal.aborted && !this.#ignoresHangup) return HANGUP;
      if (this.#exited) break;
      if (after !== ';' && (after === '&&') !== (status === 0)) continue;
      status = await this.#pipeline(pipeline, streams);
      this.#variables.set('?', String(status));
    }
    return status;
  }

  async #pipeline([command, ...rest]: Command[], streams: Streams): Promise<number> {
    if (!command) return 0;
    if (rest.length === 0) return this.#command(command, streams);
    const piped = await capture(streams, (into) => this.#child().#command(command, into));
    return this.#child().#pipeline(rest, { ...streams, read: async () => piped });
  }

  async #command({ words, redirects, subshell }: Command, outer: Streams): Promise<number> {
    let streams = outer;
    try {
      for (const redirect of redirects) streams = await this.#redirect(redirect, streams);
      return await (subshell ? this.#child().#script(subshell, streams) : this.#simple(words, streams));
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      if (error.message) streams.err(`${error.message}\n`);
      return error.status;
    }
  }

  async #simple(words: Word[], streams: Streams): Promise<number> {
    const env = new Map(this.#variables);
    const args: string[] = [];
    for (const word of words) {
      const [first] = word;
      const assigns = args.length === 0 && first?.kind === 'text' && !first.quoted;
      const name = assigns ? /^([A-Za-z_]\w*)=/.exec(first.text)?.[1] : undefined;
      if (name) env.set(name, (await this.#joined(word, streams)).slice(name.length + 1));
      else args.push(...(await this.#fields(word, streams)));
    }
    if (args[0] === 'exit') {
      this.#exited = true;
      return Number(args[1] ?? this.#variables.get('?')) & 255;
    }
    if (args[0] === 'trap' && args[1] === '' && args[2] === 'HUP') {
      this.#ignoresHangup = true;
      return 0;
    }
    if (args[0] === 'sh' && args.length === 1) return this.#child().run(String(await streams.read()), streams, true);
    if (args.length > 0) return this.#spawn(args, env, streams);
    for (const [name, value] of env) this.#variables.set(name, value);
    return 0;
  }

  async #spawn([path = '', ...args]: string[], env: Call['env'], streams: Streams): Promise<number> {
    const android = this.#android;
    const name = path.replace(/^\/system\/bin\//, '');
    const program = this.#programs.get(name);
    if (!program) throw new Exit(127, `${NAME}: ${path}: inaccessible or not found`);
    const killed = new AbortController();
    // One that a fault has hung would otherwise never end.
    const hung = android.faults.has('hang') || android.faults.has('hang-after-input');
    const signal = this.#replaced || hung ? AbortSignal.any([this.#signal, killed.signal]) : killed.signal;
    const process: Process = { pid: android.nextPid(), args: [name, ...args], kill: () => killed.abort() };
    android.processes.add(process);
    try {
      if (android.faults.has('hang')) await wait(Infinity, signal);
      const due = performance.now() + (android.hardware.latencies[name] ?? 0);
      const output = await program({ ...streams, android, process, args, env, signal });
      await wait(due - performance.now(), signal);
      if (output) streams.out(output);
      return 0;
    } catch (error) {
      if (signal.aborted) return KILLED;
      throw error;
    } finally {
      android.processes.delete(process);
    }
  }

  async #redirect({ descriptor, operator, target }: Redirect, streams: Streams): Promise<Streams> {
    const path = await this.#joined(target, streams);
    if (operator === '<') {
      const content = readFile(this.#android, path, NAME);
      return { ...streams, read: async () => content };
    }
    const write =
      operator === '>&'
        ? { 1: streams.out, 2: streams.err }[path]
        : openFile(this.#android, path, { keep: operator === '>>', terminal: streams.terminal });
    if (!write) throw new Exit(1, `${NAME}: can't create ${path}: Read-only file system`);
    return { ...streams, ...{ 1: { out: write }, 2: { err: write } }[descriptor] };
  }

  async #value(part: Part, streams: Streams): Promise<string> {
    if (part.kind === 'text') return part.text;
    if (part.kind === 'variable') return this.#variables.get(part.name) ?? '';
    return String(await capture(streams, (into) => this.#child().#script(part.script, into))).replace(/\n+$/, '');
  }

  async #joined(word: Word, streams: Streams): Promise<string> {
    let text = '';
    for (const part of word) text += await this.#value(part, streams);
    return text;
  }

  /** Expands a word, splits what was not quoted at its blanks, and matches patterns against files. */
  async #fields(word: Word, streams: Streams): Promise<string[]> {
    const fields = [{ text: '', kept: false, pattern: false }];
    for (const part of word) {
      const value = await this.#value(part, streams);
      const pieces = part.quoted || part.kind === 'text' ? [value] : value.split(/[ \t\n]+/);
      for (const [index, piece] of pieces.entries()) {
        const field = (index === 0 ? fields.pop() : undefined) ?? { text: '', kept: false, pattern: false };
        const pattern = field.pattern || (!part.quoted && /[*?[]/.test(piece));
        fields.push({ text: field.text + piece, kept: field.kept || part.quoted || piece !== '', pattern });
      }
    }
    return fields.flatMap(({ text, kept, pattern }) => {
      const matches = pattern ? glob(this.#android, text) : [];
      return matches.length > 0 ? matches : kept ? [text] : [];
    });
  }
}

async function capture(streams: Streams, run: (into: Streams) => Promise<number>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  await run({ ...streams, out: (data) => void chunks.push(Buffer.from(data)) });
  return Buffer.concat(chunks);
}
