import { closeSession } from '../chain/closing';
import { sha256 } from '../chain/event';
import { createSessionFolder, keepFile } from '../files';
import { chainsOf, tempFolder } from './record';
import { start } from './samples';

const ID = '20260101-120000-abcdef';

export const treeOf = (...texts) => texts.map((text, index) => `[e${index + 1}] ${JSON.stringify(text)}`).join('\n');

/**
 * A session as 0.1.0 wrote it: not marked as filtered, and with nothing hidden that `steps` do not hide. A step has an
 * intent's content, and `tree`, `picture`, `tool` and an `outcome` with its `log` or `recording`. Step n is event 2n.
 */
export function olderSession(steps, { folders = undefined, home = tempFolder() } = {}) {
  const chains = chainsOf(home);
  const append = (event) => chains.store.write(() => chains.append(ID, event));
  const keep = (kind, data) => keepFile(home, ID, kind, Buffer.from(data));
  const json = JSON.stringify({ version: 1, name: 'QA', install: folders && { folders } });
  const profile = { name: 'QA', hash: sha256(json) };
  const { model, platform, detail, simulated } = start.device;
  const device = { model, platform, detail, simulated, serial: '••••7X' };
  append({ meta: { kind: 'start', mode: 'window', device, profile }, content: { profile: json } });
  createSessionFolder(home, ID);
  for (const { tree, picture, tool = 'tap', outcome = {}, ...content } of steps) {
    const step = append({
      meta: { kind: 'intent', agent: 'scout', tool, profileHash: profile.hash, decision: 'allow', effect: 'interact' },
      content: { text: 'Tap', ...content, picture: picture && keep('picture', picture) },
      screen: tree,
    });
    const kind = ['log', 'recording'].find((name) => outcome[name]);
    const attachment = kind && { kind, hash: keep(kind, outcome[kind]), bytes: outcome[kind].length };
    append({ meta: { kind: 'outcome', status: 'done' }, step, content: { text: outcome.text, attachment } });
  }
  chains.store.write(() => closeSession(chains, ID, 'The person stopped the session.', false));
  return { home, id: ID };
}
