import { EventEmitter } from 'node:events';
import { Client, type StandardSchemaV1, specTypeSchemas } from '@modelcontextprotocol/client';
import { z } from 'zod';
import manifest from '../../../../package.json';
import { messageOf } from '../../../shared/errors';
import { NEVER_MS } from '../../system/never';
import { withDeadline } from '../deadline';
import { DeviceError } from '../device';
import { type Launch, ServerProcess } from './process';
import { type Tool, toolSchema } from './tools';

/** npx may have to download the server first. */
const START_MS = 60_000;
const MOST_TOOLS = 500;

const pageSchema = z.looseObject({ tools: z.array(toolSchema), nextCursor: z.string().optional() });

export interface Reply {
  text: string;
  image?: Buffer;
  isError: boolean;
}

/** One run of a server. It is offered no sampling, roots or elicitation, and its key is taken out of all that it says. */
export class Connection {
  readonly events = new EventEmitter<{ closed: []; tools: [] }>();

  readonly #client = new Client({ name: manifest.name, version: manifest.version });
  readonly #launch: Launch;
  readonly #process: ServerProcess;

  constructor(launch: Launch) {
    this.#launch = launch;
    this.#process = new ServerProcess(launch);
    this.#client.onclose = () => this.events.emit('closed');
    this.#client.setNotificationHandler('notifications/tools/list_changed', () => void this.events.emit('tools'));
  }

  get closed(): boolean {
    return this.#process.closed;
  }

  /** Starts the server, and gives its tools. */
  async open(signal: AbortSignal): Promise<Tool[]> {
    try {
      return await withDeadline(START_MS, signal, async (scope) => {
        await this.#client.connect(this.#process, { timeout: START_MS });
        return this.tools(scope);
      });
    } catch (error) {
      await this.close();
      const [program] = this.#launch.command;
      if (this.#process.notFound) {
        throw new DeviceError(`The program ${program} was not found. Install it, or give its full path.`);
      }
      const words = this.#scrub(`${messageOf(error)}. ${this.#process.startError}`).slice(0, 400);
      throw new DeviceError(`${program} did not start as an MCP server: ${words}`.trim());
    }
  }

  async tools(signal: AbortSignal): Promise<Tool[]> {
    const tools: Tool[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_TOOLS && tools.length <= MOST_TOOLS; pages++) {
      const page = await this.#request('tools/list', cursor === undefined ? {} : { cursor }, pageSchema, signal);
      tools.push(...page.tools);
      cursor = page.nextCursor;
      if (cursor === undefined && tools.length <= MOST_TOOLS) return JSON.parse(this.#scrub(JSON.stringify(tools)));
    }
    throw new Error(`it lists over ${MOST_TOOLS} tools`);
  }

  async call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<Reply> {
    const params = { name, arguments: args };
    const { content, isError = false } = await this.#request(
      'tools/call',
      params,
      specTypeSchemas.CallToolResult,
      signal,
    );
    const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    const image = content.find((part) => part.type === 'image');
    return { text: this.#scrub(text), image: image && Buffer.from(image.data, 'base64'), isError };
  }

  close(): Promise<void> {
    return this.#process.close();
  }

  /** The SDK would send a cancellation for a finished request too, if its signal aborted later. */
  async #request<T>(
    method: string,
    params: Record<string, unknown>,
    schema: StandardSchemaV1<unknown, T>,
    signal: AbortSignal,
  ): Promise<T> {
    signal.throwIfAborted();
    const open = new AbortController();
    const cancel = (): void => open.abort(signal.reason);
    signal.addEventListener('abort', cancel);
    try {
      return await this.#client.request({ method, params }, schema, { signal: open.signal, timeout: NEVER_MS });
    } catch (error) {
      throw new Error(this.#scrub(messageOf(error)));
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  #scrub(text: string): string {
    const { key } = this.#launch;
    return key ? text.replaceAll(key.value, '[key]') : text;
  }
}

/** Runs a server just long enough to list its tools. */
export async function listTools(launch: Launch, signal: AbortSignal): Promise<Tool[]> {
  const connection = new Connection(launch);
  return connection.open(signal).finally(() => connection.close());
}
