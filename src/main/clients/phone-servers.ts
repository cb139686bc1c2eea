import { isSwitchedOff, transportOf, urlIn } from './entry';
import { SERVER_NAME } from './rules';
import { type ServerList, type Table, tableOf } from './server-list';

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

/** The names of the other servers that seem to drive a phone. It goes by their names and commands. */
export function phoneServers(lists: ServerList[]): string[] {
  // Claude Code also keeps a list for each project in the same file.
  const projects = lists.flatMap(({ document }) => Object.values(tableOf(document.projects) ?? {}));
  const names = [...lists.map(({ servers }) => servers), ...projects.map((project) => tableOf(project)?.mcpServers)]
    .flatMap((list) => Object.entries(tableOf(list) ?? {}))
    .filter(([name, value]) => {
      const server = tableOf(value);
      if (!server || name === SERVER_NAME || isSwitchedOff(server)) return false;
      const words = wordsOf(name, server).join(' ');
      return PHONE_WORDS.test(words) && !words.includes(SERVER_NAME);
    })
    .map(([name]) => name);
  return [...new Set(names)];
}
