import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { runBridge } from '../../cli/bridge/bridge';
import { ProfileStore } from '../../policy/profiles/profile-store';
import { supervised } from '../../session/testing/supervised';
import { catalog } from '../catalog';
import { endpointFile } from '../endpoint';
import { HttpServer } from '../http-server';
import { Keys } from '../keys';
import { listenForAgents } from '../socket-server';
import { Traffic } from '../traffic';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const textOf = ({ content }) => content[0].text;

/** The real socket, bridge, HTTP server and keys, in front of one session on a fake device. */
export async function mcpRig(profile) {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const { supervisor, devices, records, start } = supervised();
  const session = await start('a', profile);
  const profiles = new ProfileStore(home);
  const keys = new Keys(home, profiles);
  const services = { supervisor, keys, traffic: new Traffic() };
  const socket = await listenForAgents(endpointFile(home), services);
  const http = new HttpServer(services);
  const clients = [];

  /** A bridge in this process. `say` sends it a line, and `onMessage` gets each line that it writes. */
  function bridge(onMessage, options = {}) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    const defaults = { catalog, endpointFile: endpointFile(home), holdMs: 20_000, key: undefined };
    const ended = runBridge({ ...defaults, input, output, ...options });
    const lines = createInterface(output).on('line', (line) => onMessage(JSON.parse(line)));
    lines.on('error', () => {});
    const close = () => {
      input.end();
      return ended;
    };
    clients.push({ close });
    return { say: (message) => input.write(`${JSON.stringify(message)}\n`), output, ended, close };
  }

  return {
    ...services,
    home,
    profiles,
    session,
    http,
    bridge,
    device: devices.a,
    record: records.a,
    agents: () => supervisor.overview().agents,

    /** Gives the way to call a tool through the bridge. It links at its first call. */
    viaBridge(key?) {
      const waiting = [];
      const { say } = bridge(({ id, result }) => waiting[id](textOf(result)), { key });
      return (name, args = {}) =>
        new Promise((resolve) => {
          const id = waiting.push(resolve) - 1;
          say({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } });
        });
    },

    async serveHttp() {
      keys.changeSettings({ http: true, port: await freePort() });
      await http.followSettings();
    },

    async viaHttp(key) {
      const requestInit = { headers: { Authorization: `Bearer ${key}` } };
      const transport = new StreamableHTTPClientTransport(new URL(http.url), { requestInit });
      const client = new Client({ name: 'Declared', version: '1' });
      clients.push(client);
      await client.connect(transport);
      const call = (name, args = {}, options = {}) =>
        client.callTool({ name, arguments: args }, undefined, options).then(textOf);
      return { client, transport, call };
    },

    async close() {
      await Promise.all(clients.map((client) => client.close()));
      await supervisor.close();
      await socket.close();
      await http.close();
      rmSync(home, { recursive: true });
    },
  };
}
