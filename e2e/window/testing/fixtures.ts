// Kept apart from app.ts, which the benches use with no test runner.
import { expect, onTestFinished } from 'vitest';
import { connectAgent } from '../../testing/agent';
import { launchApp, see } from './app';

/** Opens an app for several tests. Each ends with `reset`, and the last is followed by `close`. */
export async function openSharedApp(options = {}) {
  const ui = await launchApp(options);

  /** Plugs a phone in until the test ends. */
  function plug(phone) {
    ui.adb.plug(phone);
    onTestFinished(() => {
      ui.adb.unplug(phone);
      phone.close();
    });
    return phone;
  }

  return {
    ...ui,
    plug,

    /** As `plug`, and waits until the start view offers the phone. */
    async plugAndList(phone) {
      const radio = ui.page.getByRole('radio', { name: phone.model, exact: true });
      // The last test's phone of that name may not have left the list yet.
      await see(radio).toHaveCount(0);
      plug(phone);
      await see(radio).toBeEnabled();
      return phone;
    },

    /** Connects an agent until the test ends. */
    async connectAgent(agentOptions = {}) {
      const agent = await connectAgent(ui.home, agentOptions);
      onTestFinished(agent.close);
      return agent;
    },

    /** Ends every session, loads the page afresh, and fails if the page logged an error. */
    async reset() {
      await ui.page.evaluate(async () => {
        const { overview, stopSession, setCompact } = window.chaperone;
        await Promise.all((await overview()).sessions.map(({ id }) => stopSession({ session: id })));
        await setCompact(false);
      });
      await ui.page.reload();
      await ui.page.getByRole('navigation').waitFor();
      expect(ui.errors.splice(0)).toEqual([]);
    },
  };
}

/** Opens an app for one test. It is closed when the test ends, which fails if the page logged an error. */
export async function openApp(options = {}) {
  const ui = await openSharedApp(options);
  onTestFinished(async () => {
    await ui.close();
    expect(ui.errors).toEqual([]);
  });
  return ui;
}

export type TestApp = Awaited<ReturnType<typeof openApp>>;
export type TestAgent = Awaited<ReturnType<typeof connectAgent>>;
