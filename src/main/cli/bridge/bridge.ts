import type { Readable, Writable } from 'node:stream';
import type { ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Catalog } from '../../mcp/catalog';
import { createServer, type ServerHandlers } from '../../mcp/server';
import { AppClient } from './app-client';
import type { AppOptions } from './app-socket';
import { ClientTransport } from './client-transport';

const PROGRESS_MS = 10_000;

export interface BridgeOptions extends AppOptions {
  catalog: Catalog;
  /** Stands in for the name that the client gives, which is often its library's. */
  agentName?: string;
  input: Readable;
  output: Writable;
}

/** Serves one MCP client, and passes its tool calls to the app. Resolves once that client has gone. */
export async function runBridge({ catalog, agentName, input, output, ...options }: BridgeOptions): Promise<void> {
  const app = new AppClient(options);
  const handlers: ServerHandlers = {
    identified: (name) => app.stayConnected(agentName ?? name),
    callTool(params, { mcpReq }) {
      const progress = reportProgress(mcpReq);
      return app.callTool(params, mcpReq.signal).finally(() => clearInterval(progress));
    },
  };
  const transport = new ClientTransport(input, output);
  serveStdio(() => createServer(catalog, handlers), { transport });
  await transport.closed;
  app.close();
}

/** Some clients wait through a long `--hold` only while they hear something. */
function reportProgress({ _meta, notify }: ServerContext['mcpReq']): NodeJS.Timeout | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return setInterval(() => {
    const params = { progressToken, progress: ++progress, message: 'Waiting for the person or the phone.' };
    // It fails only if the client has gone, which ends the call too.
    notify({ method: 'notifications/progress', params }).catch(() => {});
  }, PROGRESS_MS);
}
