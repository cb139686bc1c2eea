import { expect, onTestFinished, test } from 'vitest';
import { AuditReader } from '../audit/reader';
import { openTestAudit } from '../audit/testing/record';
import { idleJob, intentOf, recordErrand, screenShowing, start } from '../audit/testing/samples';
import { BundleReader } from './bundle-reader';
import { exported } from './testing/bundles';
import { recordedReceipt } from './write-bundle';

const MESSAGE = 'On my <b>way</b>';
const EUROS = { value: '5.00', currency: 'EUR' };
const LINES = [
  [`Sent to Mum in Chat: “${MESSAGE}”`, 'Deleted the chat in Chat: “Gone for good.”', 'Denied: Call Dad'],
  [
    'Paid €5.00 in Chat',
    'Not confirmed, since an error followed: Pay €5.00 in Chat',
    'May have paid €5.00 in Chat',
    'Submitted a password to Chat',
    'Signed in to shop.example',
    'Outcome unknown: Swipe',
  ],
];

/** The typing is event 3, and the sending event 5. */
function recordTasks() {
  const { home, audit } = openTestAudit();
  const session = audit.begin(start);
  let task = 1;
  const act = (summary, kind, rest = {}, outcome = {}) => {
    const verdict = {
      decision: 'allow',
      effect: kind ? 'consequential' : 'interact',
      kinds: kind && [kind],
      reasons: [],
    };
    session
      .intent(intentOf(summary, { task, appName: 'Chat', verdict, ...rest }), screenShowing(summary))
      .outcome({ status: 'done', ...outcome });
  };
  const pay = (purchase, label, outcome = {}) => {
    const target = { ...intentOf('').target, label };
    act(label, 'pay', { target, spend: { purchase, sum: EUROS } }, outcome);
  };
  session.happening('task', 'A task began.', { agent: 'scout', task, claim: 'Answer Mum' });
  act('Type', undefined, { tool: 'type', arguments: { text: MESSAGE } });
  act('Send to Mum', 'send', { consequence: { verb: 'send', object: 'Mum', text: MESSAGE } });
  act('Delete chat', 'delete', { consequence: { verb: 'delete', object: 'chat' } }, { sequel: 'dialog' });
  act('Delete', 'delete', { consequence: { verb: 'delete', object: 'the chat', text: 'Gone for good.' } });
  for (const _ of [1, 2]) act('Call Dad', 'call', {}, { status: 'denied' });
  session.happening('task-ended', 'It ended.', { agent: 'scout', task, outcome: 'done', claim: 'Paid the rent' });
  task = 2;
  pay('a', 'Checkout');
  pay('a', 'Pay');
  pay('b', 'Pay', { sequel: 'error' });
  pay('c', 'Checkout');
  act('Type a password', 'password', { tool: 'type' });
  act('Sign in', undefined, { consequence: { verb: 'sign-in' } });
  act('Sign in', undefined, { consequence: { verb: 'sign-in', object: 'shop.example' } }, { sequel: 'signed-in' });
  act('Swipe', undefined, {}, { status: 'unknown' });
  session.end('Stopped.');
  const reader = new AuditReader(home);
  onTestFinished(() => reader.close());
  return { home, audit, reader, id: session.id };
}

const linesOf = ({ tasks }) => tasks.toReversed().map(({ receipt }) => receipt.map(({ text }) => text));

test('the record and its bundle list the same tasks, and a session with no task numbers is grouped by agent', async () => {
  const { home, audit, reader, id } = recordTasks();
  const page = await reader.tasks({ session: id });
  expect(linesOf(page)).toEqual(LINES);
  expect(page.tasks[1]).toMatchObject({ goal: 'Answer Mum', outcome: 'done', apps: ['Chat'], actions: 6 });
  const { file, files } = await exported(home);
  const bundle = await BundleReader.open(file);
  onTestFinished(() => bundle.close());
  expect(await bundle.tasks({})).toEqual(page);
  expect(String(files.get('data/report.html'))).toMatch(/Sent to Mum.*The session/s);

  const older = recordErrand(audit);
  const first = await reader.tasks({ limit: 3 });
  const rest = await reader.tasks({ cursor: first.next });
  expect([...first.tasks, ...rest.tasks].map(({ session, number, agent }) => [session, number, agent])).toEqual([
    [older, 2, 'courier'],
    [older, 1, 'scout'],
    [id, 2, 'scout'],
    [id, 1, 'scout'],
  ]);
  expect(first.tasks[0].receipt).toMatchObject([{ text: 'Denied: Open prize.example', entry: `${older}:7` }]);
  expect((await reader.search({ session: older, task: 1 })).entries.map(({ seq }) => seq)).toEqual([4, 2]);
});

test('a receipt holds only its task or its chosen actions, as text and with their pictures', async () => {
  const { home, id } = recordTasks();
  const page = await recordedReceipt({ home, task: 1 }, idleJob);
  expect(page).toContain('On my &#60;b&#62;way');
  expect(page).toContain(`data:image/jpeg;base64,${screenShowing('Send to Mum').jpeg.toString('base64')}`);
  expect(page).not.toMatch(/€|<script|<b>way|(src|href)="(?!data:|#)/);
  const chosen = await recordedReceipt({ home, steps: [`${id}:9`] }, idleJob);
  expect(chosen).toContain('Deleted the chat');
  expect(chosen).not.toMatch(/Mum|Dad|the rent/);
  await expect(recordedReceipt({ home, task: 3 }, idleJob)).rejects.toThrow('has no task 3');
  await expect(recordedReceipt({ home, steps: [`${id}:4`] }, idleJob)).rejects.toThrow('is not in session');
});

test('a message whose typing is withheld, and all that is erased, stay out of receipts', async () => {
  const { home, reader, id } = recordTasks();
  const { files } = await exported(home, { withhold: { steps: [`${id}:3`] } });
  expect([...files.values()].join()).not.toContain('On my');
  await reader.tasks({});
  await reader.erase(id);
  const told = JSON.stringify(await reader.tasks({})) + (await recordedReceipt({ home }, idleJob));
  expect(told).toContain('Denied: an action whose content was withheld or erased');
  expect(told).not.toMatch(/Mum|Dad|€|the rent|image\/jpeg/);
});
