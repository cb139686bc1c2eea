import { rmSync } from 'node:fs';
import { type BridgeCommand, type ClientWish, type FileChange, HOW_TO_QUIT } from '../../shared/clients';
import { messageOf, PlainError } from '../../shared/errors';
import { shownChanges } from './changed-lines';
import type { Computer } from './computer';
import { backUp, checkWritable, type Edit, readConfig, writeConfig } from './config-file';
import { entryFor, urlIn } from './entry';
import { setJsonItem } from './json-edit';
import { type Client, clientOn } from './known-clients';
import { withServersSwitched } from './phone-servers';
import type { Rules } from './rules';
import { inFile, readLists, readServers, writeEntry } from './server-list';

export interface Setup {
  computer: Computer;
  bridge: BridgeCommand;
  /** The same bridge, for a client that needs a script. */
  scripted: BridgeCommand;
  /** The names of Chaperone's tools. */
  tools: string[];
}

export function bridgeFor({ needsScript }: Client, { bridge, scripted }: Setup): BridgeCommand {
  return needsScript ? scripted : bridge;
}

function editOf(file: string, change: (text: string) => string): Edit {
  const before = readConfig(file);
  const after = inFile(file, () => change(before ?? ''));
  return { file, before, after: after === '' && before === undefined ? undefined : after };
}

const changes = ({ before, after }: Edit): boolean => before !== after;

function entryEdits(client: Client, bridge: BridgeCommand, request: ClientWish, rules: Rules | undefined): Edit[] {
  const lists = readLists(client);
  // A file with no entry takes the other's, so that the agent has the same key whichever is read.
  const other = lists.find(({ entry }) => entry)?.entry;
  const change = (text: string): string => {
    if (!request.connect) return writeEntry(client, text, undefined);
    const { entry = other } = readServers(client, text);
    const isByHand = entry && urlIn(entry);
    if (isByHand && request.key) throw new PlainError('it reaches Chaperone over HTTP, so put the key in its header');
    return writeEntry(client, text, {
      ...(isByHand ? entry : entryFor(client, bridge, entry, request.key)),
      ...rules?.entry,
    });
  };
  const edits = lists.map(({ file }) => editOf(file, change));
  const { off } = request;
  return off ? edits.flatMap((edit) => withServersSwitched(client, edit, off)) : edits;
}

/** The edits that add a client's rules to its files, or remove them. */
export function ruleEdits({ permissions, own }: Rules, present: boolean): Edit[] {
  const edits: Edit[] = [];
  if (own) edits.push({ file: own.file, before: readConfig(own.file), after: present ? own.text : undefined });
  if (permissions) {
    const setList = (text: string, list: 'allow' | 'deny'): string =>
      permissions[list].reduceRight((rest, item) => setJsonItem(rest, ['permissions', list], item, present), text);
    edits.push(editOf(permissions.file, (text) => setList(setList(text, 'deny'), 'allow')));
  }
  return edits.filter(changes);
}

/** Every file is read and checked before any is written. */
function plan(client: Client, setup: Setup, request: ClientWish): Edit[] {
  const rules = request.rules ? client.rules?.(setup.tools) : undefined;
  const edits = [
    ...entryEdits(client, bridgeFor(client, setup), request, rules),
    ...(rules ? ruleEdits(rules, request.connect) : []),
  ].filter(changes);
  for (const { file, before } of edits) if (before !== undefined) checkWritable(file);
  return edits;
}

function describe({ file, before, after, mask = String }: Edit): FileChange {
  const kind = before === undefined ? 'create' : after === undefined ? 'delete' : 'change';
  return { file, kind, lines: shownChanges(mask(before ?? ''), mask(after ?? '')) };
}

/** What `changeClient` would do. Empty if nothing needs to change. Throws where a file cannot be read, parsed or written. */
export function previewClient(setup: Setup, request: ClientWish): FileChange[] {
  return plan(clientOn(setup.computer, request.client), setup, request).map(describe);
}

/** Works from the files as they are at this moment, since a running client rewrites its own. */
export function changeClient(setup: Setup, request: ClientWish): FileChange[] {
  const client = clientOn(setup.computer, request.client);
  // Asked before the files are read, because the client may write them as it quits.
  const isRunning = client.isRunning?.();
  const edits = plan(client, setup, request);
  if (isRunning && edits.length > 0) {
    throw new PlainError(
      `${client.name} is running, and would undo the change. Quit it, then try again. ${HOW_TO_QUIT}`,
    );
  }
  return edits.map((edit) => {
    const { file, before, after } = edit;
    try {
      const backup = before === undefined ? undefined : backUp(file, before);
      if (after === undefined) rmSync(file);
      else writeConfig(file, after);
      return { ...describe(edit), backup };
    } catch (error) {
      throw new PlainError(`${file} could not be changed, and is as it was: ${messageOf(error)}`);
    }
  });
}
