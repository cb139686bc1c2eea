import { isDeepStrictEqual } from 'node:util';
import type { ClientReport } from '../../shared/clients';
import { type Edit, readConfig } from './config-file';
import { isSwitchedOff, transportOf, urlIn } from './entry';
import type { Client } from './known-clients';
import { SERVER_NAME } from './rules';
import { filesOf, inFile, type Server, serversIn, type Table, writeServer } from './server-list';

const PHONE_WORDS =
  /(?<![a-z])(adb|android|appium|scrcpy|uiautomator2?|maestro|droidrun|droidmind|iphone|mirroir|ios-simulator|simctl|webdriveragent|mobilenext|mobile[-_]mcp|phone[-_]mcp|agent-device)(?![a-z])/i;
const PROGRAM_FILE = /\.(m?js|cjs|ts|py|jar)$/i;

/** Only a program's path counts: a folder among the arguments, as a file server takes, could have any name. */
function wordsOf(name: string, server: Table): string[] {
  const { command, args } = transportOf(server);
  const given = (Array.isArray(args) ? args : []).filter((arg) => typeof arg === 'string');
  const programs = given.filter((arg) => PROGRAM_FILE.test(arg) || !/^([~./\\]|[a-z]:[\\/])/i.test(arg));
  return [
    name,
    String(command ?? '')
      .split(/[\\/]/)
      .at(-1) ?? '',
    String(urlIn(server) ?? ''),
    ...programs,
  ];
}

/** It goes by the server's name and command. */
function drivesPhone({ name, settings }: Server): boolean {
  const words = wordsOf(name, settings).join(' ');
  return !isSwitchedOff(settings) && PHONE_WORDS.test(words) && !words.includes(SERVER_NAME);
}

/** Where a config's servers are kept while they are off. Clients have no switch in common, and some have none. */
const offFileOf = (file: string): string => `${file}.chaperone-off`;

function serversOf(client: Client, file: string): Server[] {
  return inFile(file, () => serversIn(client, readConfig(file) ?? ''));
}

export function phoneServers(client: Client): ClientReport['phoneServers'] {
  const on = filesOf(client).flatMap((file) => serversOf(client, file).filter(drivesPhone));
  const off = filesOf(client).flatMap((file) => serversOf(client, offFileOf(file)));
  const names = new Set([...on, ...off].map(({ name }) => name));
  return [...names].map((name) => ({ name, isOff: !on.some((server) => server.name === name) }));
}

const isAmong = (servers: Server[], { path }: Server): boolean =>
  servers.some((server) => isDeepStrictEqual(server.path, path));

/**
 * Extends the edit of a config, so that the phone servers named in `off` move out of it and all others move back.
 * The edits are in the order to make them: a server is written to its new place before it leaves the old one.
 */
export function withServersSwitched(client: Client, config: Edit, off: string[]): Edit[] {
  const offFile = offFileOf(config.file);
  const listed = serversOf(client, config.file);
  const leaving = listed.filter((server) => drivesPhone(server) && off.includes(server.name));
  const returning = serversOf(client, offFile).filter(({ name }) => !off.includes(name));
  if (leaving.length + returning.length === 0) return [config];

  const write = (text: string, servers: Server[], settingsOf: (server: Server) => Table | undefined): string =>
    inFile(config.file, () => servers.reduce((rest, each) => writeServer(client, rest, each, settingsOf(each)), text));
  const add = (text: string, servers: Server[]): string => write(text, servers, ({ settings }) => settings);
  const remove = (text: string, servers: Server[]): string => write(text, servers, () => undefined);
  // A server's settings may hold a token, so only its name is shown.
  const mask = (text: string): string => {
    const others = serversIn(client, text).filter(({ name }) => name !== SERVER_NAME);
    return write(text, others, () => ({ settings: '…' }));
  };

  const before = readConfig(offFile);
  const withBoth = leaving.length > 0 ? add(before ?? '', leaving) : before;
  const rest = remove(withBoth ?? '', returning);
  // One that the person has since added again stays as they wrote it.
  const missing = returning.filter((server) => !isAmong(listed, server));
  return [
    { file: offFile, before, after: withBoth, mask },
    { ...config, after: add(remove(config.after ?? '', leaving), missing), mask },
    { file: offFile, before: withBoth, after: serversIn(client, rest).length > 0 ? rest : undefined, mask },
  ];
}
