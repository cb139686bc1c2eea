import { expect, test, vi } from 'vitest';
import { receiptOf } from '../audit/tasks/receipt';
import { find, openTestAudit } from '../audit/testing/record';
import { start } from '../audit/testing/samples';
import { flowRig } from '../flows/testing/flows';
import { ASK_RISKY } from './testing/rig';

test.each([
  ['flow', (session) => session.flowRuns.dismiss()],
  ['session', (session) => session.stop()],
])('stopping the %s is no denial on the receipt', async (_, stop) => {
  const receiptAfter = async (step, isDue) => {
    const { home, audit } = openTestAudit();
    const { session, run } = flowRig([step], { defaults: ASK_RISKY, record: audit.begin(start) });
    const running = run();
    await vi.waitUntil(() => isDue(session), { timeout: 20_000 });
    await stop(session);
    await running;
    await session.stop();
    const actions = find(home).filter(({ kind }) => kind === 'action');
    expect(actions[0].status).toBe('denied');
    return receiptOf(actions.toReversed()).map(({ text }) => text);
  };
  expect(await receiptAfter('tapOn: Absent', ({ flowRuns }) => flowRuns.run?.steps[0].state === 'running')).toEqual([]);
  expect(await receiptAfter('tapOn: Send', (session) => session.cards().length > 0)).toEqual([
    expect.stringMatching(/^Stopped before it ran: .*Send/),
  ]);
});
