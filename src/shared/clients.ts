import type { ChangedLine } from './line-diff';

export const CLIENT_IDS = [
  'claude-desktop',
  'claude-code',
  'cursor',
  'vscode',
  'codex',
  'gemini',
  'cline',
  'windsurf',
] as const;

export type ClientId = (typeof CLIENT_IDS)[number];

/** How an MCP client starts the bridge. */
export interface BridgeCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface Finding {
  /** A `problem` keeps the client from reaching Chaperone. A `warning` is a way round it. */
  level: 'problem' | 'warning';
  text: string;
  fix: string;
  /** What in the window puts it right. */
  remedy?: 'connect' | 'key';
}

export interface ClientReport {
  id: ClientId;
  name: string;
  /** Whether it has left its folder on this computer. */
  found: boolean;
  file: string;
  /** Whether its config names Chaperone. */
  connected: boolean;
  /** Whether it writes its own settings over a change that is made while it runs. */
  mustQuit: boolean;
  /** The preview of the key in its config. */
  key?: string;
  /** Absent where the client has no rules that Chaperone can set. */
  rules?: { summary: string; inPlace: boolean };
  /** Its other servers that seem to drive a phone, with those that Chaperone has switched off. */
  phoneServers: { name: string; isOff: boolean }[];
  findings: Finding[];
}

export interface ClientWish {
  client: ClientId;
  connect: boolean;
  /** Whether to add the client's rules too, or when disconnecting to remove them. */
  rules: boolean;
  /** An agent key for the config. Without one, a key that is there stays. */
  key?: string;
  /** The phone servers that are to be off. Any other is switched back on. Without it, all stay as they are. */
  off?: string[];
}

export interface FileChange {
  file: string;
  kind: 'create' | 'change' | 'delete';
  lines: ChangedLine[];
  /** Once the change is made: where the file as it was is kept. */
  backup?: string;
}

export const HOW_TO_QUIT = 'Closing its window is not enough: choose Quit in its menu or its tray icon.';

/** A client that is already connected keeps the choice that was made then. */
export function rulesByDefault({ connected, rules }: ClientReport): boolean {
  return !connected || Boolean(rules?.inPlace);
}

export function changedNotice({ name, mustQuit }: ClientReport, connected: boolean): string {
  const next = mustQuit ? 'You can open it now.' : 'Restart it if it is running.';
  return `${name} is ${connected ? 'connected' : 'disconnected'}. ${next}`;
}
