import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../../shared/clients';
import { appDataFolder, type Computer, configFolder } from './computer';
import { claudeCodeRules, clineRules, codexRules, cursorRules, devinRules, geminiRules, type Rules } from './rules';
import { isAppRunning } from './running';

/** One MCP client, as it is laid out on one computer. */
export interface Client {
  id: ClientId;
  name: string;
  found: boolean;
  /** Its list of servers, for this user. */
  file: string;
  /** A second list, where it is not known which of the two it reads. */
  otherFile?: string;
  /** The key of that list. */
  servers: string;
  /** Fields that its entries need beside the command. */
  extra?: Record<string, unknown>;
  /** It takes ELECTRON_RUN_AS_NODE out of an entry's variables. */
  needsScript?: boolean;
  /** Only for a client that writes its own settings over a change that is made while it runs. */
  isRunning?(): boolean;
  rules?(tools: string[]): Rules;
}

type Layout = Omit<Client, 'id' | 'servers'> & { servers?: string };

/** Of the places that its versions use, the first that holds the file, else the first whose folder is there. */
function placed(...files: [string, ...string[]]): Pick<Client, 'file' | 'found'> {
  const file = files.find(existsSync) ?? files.find((each) => existsSync(dirname(each)));
  return { file: file ?? files[0], found: file !== undefined };
}

function claudeDesktop(computer: Computer): Layout {
  const usual = join(appDataFolder(computer), 'Claude', 'claude_desktop_config.json');
  const local = computer.env.LOCALAPPDATA || join(computer.home, 'AppData', 'Local');
  // The Microsoft Store's build reads a private copy of the roaming folder.
  const store = join(local, 'Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json');
  const isStore = computer.platform === 'win32' && existsSync(dirname(store));
  const isRunning = (): boolean => isAppRunning(computer.platform, 'Claude', [usual, store].map(dirname));
  return { name: 'Claude Desktop', ...(isStore ? placed(store, usual) : placed(usual)), isRunning };
}

function claudeCode({ home, env, platform }: Computer): Layout {
  const folder = env.CLAUDE_CONFIG_DIR || join(home, '.claude');
  const file = join(env.CLAUDE_CONFIG_DIR || home, '.claude.json');
  return {
    name: 'Claude Code',
    file,
    found: existsSync(file) || existsSync(folder),
    extra: { type: 'stdio' },
    rules: () => claudeCodeRules(join(folder, 'settings.json'), platform),
  };
}

function cursor(computer: Computer): Layout {
  const folder = join(computer.home, '.cursor');
  const { CURSOR_CONFIG_DIR, XDG_CONFIG_HOME } = computer.env;
  const commandLine = [CURSOR_CONFIG_DIR, XDG_CONFIG_HOME && join(XDG_CONFIG_HOME, 'cursor'), folder]
    .flatMap((each) => (each ? join(each, 'cli-config.json') : []))
    .find(existsSync);
  const rules = commandLine === undefined ? undefined : () => cursorRules(commandLine);
  return { name: 'Cursor', ...placed(join(folder, 'mcp.json')), rules };
}

function vscode(computer: Computer): Layout {
  const fileOf = (edition: string): string => join(appDataFolder(computer), edition, 'User', 'mcp.json');
  const place = placed(fileOf('Code'));
  const insiders = placed(fileOf('Code - Insiders'));
  return {
    name: 'VS Code',
    ...(!place.found && insiders.found ? insiders : place),
    servers: 'servers',
    extra: { type: 'stdio' },
  };
}

function codex({ home, env }: Computer): Layout {
  const folder = env.CODEX_HOME || join(home, '.codex');
  const rules = (): Rules => codexRules(join(folder, 'rules', 'chaperone.rules'));
  return { name: 'Codex', ...placed(join(folder, 'config.toml')), servers: 'mcp_servers', rules };
}

function gemini({ home, env }: Computer): Layout {
  const folder = join(env.GEMINI_CLI_HOME || home, '.gemini');
  const rules = (): Rules => geminiRules(join(folder, 'policies', 'chaperone.toml'));
  return { name: 'Gemini CLI', ...placed(join(folder, 'settings.json')), needsScript: true, rules };
}

function cline(computer: Computer): Layout {
  const { home, env } = computer;
  const data = env.CLINE_DATA_DIR || join(env.CLINE_DIR || join(home, '.cline'), 'data');
  const current = env.CLINE_MCP_SETTINGS_PATH || join(data, 'settings', 'cline_mcp_settings.json');
  const beforeVersion4 = join(
    appDataFolder(computer),
    'Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
  );
  const { file, found } = placed(current, beforeVersion4);
  return { name: 'Cline', file, found: found || existsSync(data), rules: clineRules };
}

function windsurf(computer: Computer): Layout {
  const devin = join(configFolder(computer), 'devin');
  const asDevin = join(devin, 'mcp_config.json');
  const asWindsurf = join(computer.home, '.codeium', 'windsurf', 'mcp_config.json');
  const [file, otherFile] = [asDevin, asWindsurf].filter((each) => existsSync(dirname(each)));
  const rules = existsSync(devin) ? () => devinRules(join(devin, 'config.json')) : undefined;
  return { name: 'Windsurf', file: file ?? asWindsurf, otherFile, found: file !== undefined, rules };
}

const LAYOUTS: Record<ClientId, (computer: Computer) => Layout> = {
  'claude-desktop': claudeDesktop,
  'claude-code': claudeCode,
  cursor,
  vscode,
  codex,
  gemini,
  cline,
  windsurf,
};

export function clientOn(computer: Computer, id: ClientId): Client {
  return { id, servers: 'mcpServers', ...LAYOUTS[id](computer) };
}

export function clientsOn(computer: Computer): Client[] {
  return CLIENT_IDS.map((id) => clientOn(computer, id));
}
