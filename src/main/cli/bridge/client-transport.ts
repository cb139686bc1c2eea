import type { Readable, Writable } from 'node:stream';
import {
  isJSONRPCRequest,
  isJSONRPCResponse,
  isSpecType,
  type JSONRPCMessage,
  ProtocolErrorCode,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/server';
import { LONGEST_MESSAGE, MOST_UNREAD_BYTES } from '../../mcp/endpoint';
import { readLines } from '../../mcp/lines';

/** Leaves room for the id to grow on its way to the app. */
const LONGEST_LINE = LONGEST_MESSAGE - 1000;

function errorResponse(id: unknown, message: string, code = ProtocolErrorCode.InvalidRequest): object {
  return { jsonrpc: '2.0', id: isSpecType.RequestId(id) ? id : null, error: { code, message } };
}

/**
 * Lines of JSON to and from the MCP client. The library's stdio transport would leave the client waiting: it drops a
 * batch or a malformed line with no answer, and closes on an overlong one.
 */
export class ClientTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Resolves once the client has gone, or was cut off. */
  readonly closed: Promise<void>;

  readonly #input: Readable;
  readonly #output: Writable;
  /** For each open request, the way to give its response, or none if it is cancelled. */
  readonly #open = new Map<RequestId, (response?: object) => void>();

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output;
    // The wait lets answers that are ready go out to a client that closed its input straight after asking.
    this.closed = new Promise((resolve) => input.once('close', () => setImmediate(resolve)));
    void this.closed.then(() => this.onclose?.());
  }

  async start(): Promise<void> {
    this.#input.on('end', () => this.close()).on('error', () => this.close());
    this.#output.on('error', () => this.close());
    readLines(
      this.#input,
      LONGEST_LINE,
      (line) => void this.#receiveLine(line),
      (start, end) => this.#refuseOverlong(start, end),
    );
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (isJSONRPCResponse(message)) this.#settle(message.id, message);
    else this.#write(message);
  }

  async close(): Promise<void> {
    this.#input.destroy();
  }

  async #receiveLine(line: string): Promise<void> {
    let parsed: unknown;
    try {
      parsed = JSON.parse(line);
    } catch {
      return this.#write(errorResponse(null, 'That line is not JSON.', ProtocolErrorCode.ParseError));
    }
    // Revision 2025-03-26 lets a client send several messages as one array, which is answered as one.
    const batch = Array.isArray(parsed) && parsed.length > 0 ? parsed : undefined;
    const answers = await Promise.all((batch ?? [parsed]).map((message) => this.#receive(message)));
    const responses = answers.filter((answer) => answer !== undefined);
    if (responses[0]) this.#write(batch ? responses : responses[0]);
  }

  /** Gives the message's response, if it is to have one. */
  async #receive(message: unknown): Promise<object | undefined> {
    if (isJSONRPCRequest(message)) {
      if (this.#open.has(message.id)) return errorResponse(message.id, 'A request with that id is still open.');
      return new Promise((resolve) => {
        this.#open.set(message.id, resolve);
        this.onmessage?.(message);
      });
    }
    if (!isSpecType.JSONRPCNotification(message)) {
      const why = 'A request needs "jsonrpc": "2.0", a method, and an id that is text or a whole number.';
      return errorResponse(Object(message).id, why);
    }
    this.onmessage?.(message);
    if (isSpecType.CancelledNotification(message)) this.#settle(message.params.requestId);
    return undefined;
  }

  #settle(id: RequestId | undefined, response?: object): void {
    if (id === undefined) return;
    this.#open.get(id)?.(response);
    this.#open.delete(id);
  }

  /** A client puts the id at one end of a message, and the ends are all that is kept of an overlong one. */
  #refuseOverlong(start: string, end: string): void {
    const [, text] =
      /^\s*\{(?:"\w+":"[^"]*",)*"id":(\d+|"[\w-]*")/.exec(start) ?? /"id":(\d+|"[\w-]*")\}\s*$/.exec(end) ?? [];
    const id = text?.startsWith('"') ? text.slice(1, -1) : Number(text);
    this.#write(errorResponse(id, `The message is longer than the limit of ${LONGEST_MESSAGE} characters.`));
  }

  #write(message: object): void {
    if (this.#output.writableLength <= MOST_UNREAD_BYTES) this.#output.write(`${JSON.stringify(message)}\n`);
    else this.#output.destroy(new Error('The client does not read its replies.'));
  }
}
