import {
  type CallToolRequestParams,
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  isSpecType,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Catalog } from './catalog';
import { fillPrompt, listedPrompts } from './prompts';

export interface ServerHandlers {
  /**
   * The client has connected under this name. Called again with each listing and call, but not for a version
   * probe, which a client may send from a process that it then ends.
   */
  identified(name: string): void;
  callTool(params: CallToolRequestParams, context: ServerContext): Promise<CallToolResult>;
}

/** The MCP server of both the app and the bridge. It answers everything but a tool call by itself. */
export function createServer({ serverInfo, instructions, tools }: Catalog, handlers: ServerHandlers): Server {
  const server = new Server(serverInfo, { capabilities: { tools: {}, prompts: {} }, instructions });
  const identify = (context?: ServerContext): void => {
    // Revision 2026-07-28 has no handshake, so each of its requests names the client.
    const envelope: Record<string, unknown> = { ...context?.mcpReq.envelope };
    const client = envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
    handlers.identified(isSpecType.Implementation(client) ? client.name : '');
  };
  server.oninitialized = identify;
  server.setRequestHandler('prompts/list', () => ({ prompts: listedPrompts }));
  server.setRequestHandler('prompts/get', ({ params }) => fillPrompt(params));
  server.setRequestHandler('tools/list', (_request, context) => {
    identify(context);
    return { tools };
  });
  server.setRequestHandler('tools/call', ({ params }, context) => {
    identify(context);
    return handlers.callTool(params, context);
  });
  return server;
}
