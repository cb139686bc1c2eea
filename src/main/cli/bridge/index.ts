// `chaperone mcp`: the program that MCP clients start. It is bundled into one file with no native code, for Node 20.
import { parseArgs } from 'node:util';
import { messageOf } from '../../../shared/errors';
import type { Catalog } from '../../mcp/catalog';
import { DEFAULT_HOLD_SECONDS, endpointFile, LONGEST_HOLD_SECONDS } from '../../mcp/endpoint';
import { homeFolder } from '../../paths';
import { runBridge } from './bridge';

/** Filled in by the build. */
declare const CATALOG: Catalog;

const USAGE = `Usage: chaperone mcp [--hold SECONDS]

The stdio bridge that MCP clients start.
  --hold SECONDS  how long a call waits for the person before it replies pending (default ${DEFAULT_HOLD_SECONDS})

An agent key goes in the environment variable CHAPERONE_KEY, and a name for an agent with no key in CHAPERONE_AGENT_NAME.`;

/** The reply needs a moment to travel, and must still arrive within the hold. */
const TRAVEL_MS = 250;

function readHoldMs(): number {
  const { values } = parseArgs({ options: { hold: { type: 'string' }, help: { type: 'boolean', short: 'h' } } });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const seconds = Number(values.hold ?? DEFAULT_HOLD_SECONDS);
  if (!(seconds >= 1 && seconds <= LONGEST_HOLD_SECONDS))
    throw new Error(`--hold takes from 1 to ${LONGEST_HOLD_SECONDS} seconds.`);
  return seconds * 1000 - TRAVEL_MS;
}

try {
  await runBridge({
    catalog: CATALOG,
    input: process.stdin,
    output: process.stdout,
    endpointFile: endpointFile(homeFolder()),
    holdMs: readHoldMs(),
    agentName: process.env.CHAPERONE_AGENT_NAME?.trim() || undefined,
    key: process.env.CHAPERONE_KEY?.trim() || undefined,
  });
} catch (error) {
  console.error(`chaperone: ${messageOf(error)}\n\n${USAGE}`);
  process.exitCode = 2;
}
