import { expect, test } from 'vitest';
import { ALLOW_ALL, profileOf, ticketOf } from './testing/rig';
import { supervised } from './testing/supervised';

const request = (holdMs = 45_000) => ({ signal: new AbortController().signal, holdMs });

function waiting() {
  const { supervisor, start } = supervised();
  const calls = [];
  const ask = (assignment, holdMs = undefined, key = 'tap') =>
    supervisor.sessionRequests.ask(
      assignment,
      key,
      async () => {
        calls.push(assignment.session?.id);
        return { status: 'done', message: key };
      },
      request(holdMs),
    );
  return { supervisor, calls, ask, start: () => start('a', profileOf(ALLOW_ALL)), agent: supervisor.connect('Agent') };
}

test('a call waits for a session, and is then made in it', async () => {
  const { supervisor, calls, ask, start, agent } = waiting();
  const reply = ask(agent);
  expect(supervisor.overview().sessionRequests).toMatchObject([{ id: agent.id, agent: 'Agent' }]);
  await start();
  expect([await reply, calls]).toEqual([{ status: 'done', message: 'tap' }, ['session-a']]);
  expect(supervisor.overview().sessionRequests).toEqual([]);
});

test('one that has gone pending is made once, on resume, however often it was sent', async () => {
  const { supervisor, calls, ask, start, agent } = waiting();
  const [first, again] = [await ask(agent, 0), await ask(agent, 0)];
  expect(ticketOf(again)).toBe(ticketOf(first));
  await start();
  expect(calls).toEqual([]);
  const resume = (as) => supervisor.sessionRequests.resume(as, ticketOf(first), request());
  expect(resume(supervisor.connect('Other'))).toBeUndefined();
  await Promise.all([resume(agent), resume(agent)]);
  expect([calls.length, resume(agent)]).toEqual([1, undefined]);
});

test('an agent that is turned down raises no new request, even after connecting anew', async () => {
  const { supervisor, calls, ask, agent } = waiting();
  const reply = ask(agent);
  supervisor.sessionRequests.decline(agent.id);
  expect([(await reply).status, (await ask(supervisor.connect('Agent'))).status]).toEqual(['denied', 'denied']);
  expect([supervisor.overview().sessionRequests, calls]).toEqual([[], []]);
});

test('a request goes when its agent does', async () => {
  const { supervisor, ask, agent } = waiting();
  await ask(agent, 0);
  supervisor.disconnect(agent);
  expect(supervisor.overview().sessionRequests).toEqual([]);
});

test('a call that is sent again after the start is not also made by its old ticket', async () => {
  const { supervisor, calls, ask, start, agent } = waiting();
  const { sessionRequests } = supervisor;
  const [tap, swipe] = [await ask(agent, 0), await ask(agent, 0, 'swipe')];
  sessionRequests.replace(agent, 'swipe');
  await start();
  sessionRequests.replace(agent, 'tap');
  expect(sessionRequests.resume(agent, ticketOf(tap), request())).toBeUndefined();
  expect((await sessionRequests.resume(agent, ticketOf(swipe), request())).message).toBe('swipe');
  expect(calls).toHaveLength(1);
});
