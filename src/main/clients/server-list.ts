import { isDeepStrictEqual } from 'node:util';
import { PlainError } from '../../shared/errors';
import { readConfig } from './config-file';
import { readJson, setJson } from './json-edit';
import type { Client } from './known-clients';
import { SERVER_NAME } from './rules';
import { readToml, setTomlTable } from './toml-edit';

export type Table = Record<string, unknown>;

export function tableOf(value: unknown): Table | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : undefined;
}

/** Runs a reading or an edit of a file's text, and names the file in its failure. */
export function inFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof RangeError) throw new PlainError(`${file} cannot be used: it is nested too deeply.`);
    throw error instanceof PlainError ? new PlainError(`${file} cannot be used: ${error.message}.`) : error;
  }
}

const isToml = ({ file }: Client): boolean => file.endsWith('.toml');

export interface ServerList {
  document: Table;
  servers: Table;
  /** Chaperone's own. */
  entry: Table | undefined;
}

export function readServers(client: Client, text: string): ServerList {
  const document = isToml(client) ? readToml(text) : readJson(text);
  const servers = tableOf(document[client.servers] ?? {});
  if (!servers) throw new PlainError(`"${client.servers}" does not hold servers by name`);
  const entry = servers[SERVER_NAME];
  if (entry !== undefined && !tableOf(entry)) throw new PlainError(`"${SERVER_NAME}" is not a server's settings`);
  return { document, servers, entry: tableOf(structuredClone(entry)) };
}

export const filesOf = ({ file, otherFile }: Client): string[] => [file, otherFile ?? []].flat();

/** Each of the client's files as it is now. */
export function readLists(client: Client): (ServerList & { file: string })[] {
  return filesOf(client).map((file) => {
    const text = readConfig(file) ?? '';
    return { file, ...inFile(file, () => readServers(client, text)) };
  });
}

export interface Server {
  name: string;
  /** The keys that lead to it in its file. */
  path: string[];
  settings: Table;
}

/** Claude Code also keeps a list for each project in the same file. */
export function serversIn(client: Client, text: string): Server[] {
  const { document, servers } = readServers(client, text);
  const listed = (list: unknown, ...path: string[]): Server[] =>
    Object.entries(tableOf(list) ?? {}).flatMap(([name, value]) => {
      const settings = tableOf(value);
      return settings ? { name, path: [...path, name], settings } : [];
    });
  const projects = isToml(client) ? [] : Object.entries(tableOf(document.projects) ?? {});
  return [
    ...listed(servers, client.servers),
    ...projects.flatMap(([folder, project]) => listed(tableOf(project)?.mcpServers, 'projects', folder, 'mcpServers')),
  ];
}

/** The text with these settings for a server, or without the server. */
export function writeServer(client: Client, text: string, { name, path }: Server, settings: Table | undefined): string {
  return isToml(client) ? setTomlTable(text, client.servers, name, settings) : setJson(text, path, settings);
}

/** The text with Chaperone's entry as given, or without it. */
export function writeEntry(client: Client, text: string, entry: Table | undefined): string {
  const { entry: present } = readServers(client, text);
  if (isDeepStrictEqual(present, entry)) return text;
  if (isToml(client)) return setTomlTable(text, client.servers, SERVER_NAME, entry);
  const path = [client.servers, SERVER_NAME];
  const edited =
    present && entry
      ? Object.keys({ ...present, ...entry })
          .filter((field) => !isDeepStrictEqual(present[field], entry[field]))
          .reduce((rest, field) => setJson(rest, [...path, field], entry[field]), text)
      : setJson(text, path, entry);
  if (!isDeepStrictEqual(readServers(client, edited).entry, entry)) throw new PlainError('the edit did not read back');
  return edited;
}
