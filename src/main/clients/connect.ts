import { rmSync } from 'node:fs';
import type { BridgeCommand, ClientWish, FileChange } from '../../shared/clients';
import { messageOf, PlainError } from '../../shared/errors';
import { shownChanges } from './changed-lines';
import type { Computer } from './computer';
import { backUp, checkWritable, readConfig, writeConfig } from './config-file';
import { entryFor, urlIn } from './entry';
import { setJsonItem } from './json-edit';
import { type Client, clientOn } from './known-clients';
import type { Rules } from './rules';
import { inFile, readServers, writeEntry } from './server-list';

export interface Setup {
  computer: Computer;
  bridge: BridgeCommand;
  /** The names of Chaperone's tools. */
  tools: string[];
}

/** A file's text, before and after. Absent where there is no file. */
interface Edit {
  file: string;
  before: string | undefined;
  after: string | undefined;
}

function editOf(file: string, change: (text: string) => string): Edit {
  const before = readConfig(file);
  const after = inFile(file, () => change(before ?? ''));
  return { file, before, after: after === '' && before === undefined ? undefined : after };
}

const changes = ({ before, after }: Edit): boolean => before !== after;

function entryEdit(client: Client, bridge: BridgeCommand, request: ClientWish, rules: Rules | undefined): Edit {
  return editOf(client.file, (text) => {
    if (!request.connect) return writeEntry(client, text, undefined);
    const { entry } = readServers(client, text);
    const isByHand = entry && urlIn(entry);
    if (isByHand && request.key) throw new PlainError('it reaches Chaperone over HTTP, so put the key in its header');
    return writeEntry(client, text, {
      ...(isByHand ? entry : entryFor(client, bridge, entry, request.key)),
      ...rules?.entry,
    });
  });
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
function plan({ computer, bridge, tools }: Setup, request: ClientWish): Edit[] {
  const client = clientOn(computer, request.client);
  const rules = request.rules ? client.rules?.(tools) : undefined;
  const edits = [entryEdit(client, bridge, request, rules), ...(rules ? ruleEdits(rules, request.connect) : [])].filter(
    changes,
  );
  for (const { file, before } of edits) if (before !== undefined) checkWritable(file);
  return edits;
}

function describe({ file, before, after }: Edit): FileChange {
  const kind = before === undefined ? 'create' : after === undefined ? 'delete' : 'change';
  return { file, kind, lines: shownChanges(before ?? '', after ?? '') };
}

/** What `changeClient` would do. Empty if nothing needs to change. Throws where a file cannot be read, parsed or written. */
export function previewClient(setup: Setup, request: ClientWish): FileChange[] {
  return plan(setup, request).map(describe);
}

/** Works from the files as they are at this moment, since a running client rewrites its own. */
export function changeClient(setup: Setup, request: ClientWish): FileChange[] {
  return plan(setup, request).map((edit) => {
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
