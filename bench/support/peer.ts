import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { getDefaultEnvironment, StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';

export const PEER = 'Mobile MCP 1.0.4';
export const AGENT_DEVICE = 'agent-device 0.21.36';

const ENTRY = '.cache/peer/node_modules/@mobilenext/mobile-mcp/lib/index.js';
const AGENT_DEVICE_ENTRY = '.cache/agent-device/node_modules/agent-device/bin/agent-device.mjs';

/** Either an SDK folder whose `platform-tools/adb` is a stand-in, or the port of an adb server that the bench runs. */
export type PeerPhone = { androidHome: string } | { adbPort: number };

export interface Peer {
  tools(): Promise<Tool[]>;
  instructions?: string;
  /** The text of the reply. A reply that is an error throws. */
  call(tool: string, args: Record<string, unknown>): Promise<string>;
  close(): Promise<void>;
}

/** Runs a server under this Node, with a home folder of its own. `last` is a command that ends what it leaves running. */
async function start(name: string, args: string[], variables: Record<string, string>, last?: string[]): Promise<Peer> {
  const home = mkdtempSync(resolve(tmpdir(), 'chaperone-peer-'));
  const env = { ...getDefaultEnvironment(), HOME: home, ELECTRON_RUN_AS_NODE: '1', ...variables };
  const client = new Client({ name: 'chaperone-bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: home, stderr: 'ignore' }));
  return {
    tools: async () => (await client.listTools()).tools,
    instructions: client.getInstructions(),
    async call(tool, input) {
      const { content, isError } = (await client.callTool({ name: tool, arguments: input })) as CallToolResult;
      const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
      // Mobile MCP words some failures as advice, and does not mark them as errors.
      if (isError || text.endsWith('Please fix the issue and try again.')) throw new Error(`${name}: ${text}`);
      return text;
    },
    async close() {
      await client.close();
      if (last) await promisify(execFile)(process.execPath, last, { env, cwd: home });
      rmSync(home, { recursive: true, force: true });
    },
  };
}

/** Starts Mobile MCP on its direct adb path, with no telemetry. */
export function startPeer(phone: PeerPhone): Promise<Peer> {
  return start(PEER, [resolve(ENTRY)], {
    MOBILEMCP_DISABLE_TELEMETRY: '1',
    MOBILEMCP_LEGACY_ROBOT: '1',
    ...('adbPort' in phone ? { ANDROID_ADB_SERVER_PORT: String(phone.adbPort) } : { ANDROID_HOME: phone.androidHome }),
  });
}

/** Starts agent-device on the bench's own adb server, with no look for updates. */
export function startAgentDevice(adbPort: number): Promise<Peer> {
  const entry = resolve(AGENT_DEVICE_ENTRY);
  const variables = {
    ANDROID_ADB_SERVER_PORT: String(adbPort),
    AGENT_DEVICE_PLATFORM: 'android',
    AGENT_DEVICE_NO_UPDATE_NOTIFIER: '1',
  };
  return start(AGENT_DEVICE, [entry, 'mcp'], variables, [entry, 'daemon', 'stop']);
}
