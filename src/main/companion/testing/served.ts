import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Agent } from '../../gate/agent';
import { ASK_ALL, profileOf } from '../../session/testing/rig';
import { supervised } from '../../session/testing/supervised';
import { dispatch } from '../../tools/dispatch';
import { Companion } from '../companion';
import { Page } from './page';

export function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

/** A real companion and session on a fake phone, as the window has them or as `serve` does. */
export async function served({
  hasWindow = false,
  address = undefined,
  home = newHome(),
  tasks = async () => [],
} = {}) {
  const { supervisor, devices, records, start } = supervised();
  const companion = new Companion(home, hasWindow, () => ({ supervisor, tasks }));
  supervisor.events.on('change', () => companion.changed());
  onTestFinished(() => supervisor.close().then(() => companion.close()));
  await (hasWindow ? companion.configure({ on: true, address }) : companion.start(address));
  const session = await start('phone', profileOf(ASK_ALL));
  const agent = new Agent('Agent');
  const newPage = () => new Page(companion.serving.origin, companion.serving.port);
  const newLink = () => companion.serving.api.pairing.newLink();
  return {
    home,
    companion,
    supervisor,
    session,
    phone: devices.phone,
    record: records.phone,
    newPage,
    newLink,

    async paired(name = 'Pixel') {
      const page = newPage();
      const { code } = await page.pair(newLink(), name);
      if (code) companion.serving.api.pairing.confirm(code);
      return page;
    },

    /** Makes a call as an agent, and gives its card once that shows. */
    async ask(tool, args, holdMs = 45_000) {
      const before = session.cards().map(({ id }) => id);
      const reply = dispatch(session, agent, tool, args, { signal: new AbortController().signal, holdMs });
      for (;;) {
        const card = session.cards().find(({ id }) => !before.includes(id));
        if (card) return { card: card.id, reply };
        await new Promise((resolve) => supervisor.events.once('change', resolve));
      }
    },
  };
}
