import { expect, onTestFinished, test, vi } from 'vitest';
import { AuditReader } from '../../audit/reader';
import { openTestAudit } from '../../audit/testing/record';
import { start } from '../../audit/testing/samples';
import { button, dialog, field, group, rect, text } from '../../screen/testing/builders';
import { CHAT } from '../../session/testing/fake-device';
import { ALLOW_ALL, ASK_RISKY, profileOf, rig } from '../../session/testing/rig';

const title = (name) => text(name, { id: `${CHAT}:id/title`, bounds: rect(200, 100, 500, 120) });
const inBar = (label) => button(label, { bounds: rect(900, 100, 150, 120) });
const chat = (name, draft = 'On my way', send = 'Send', hint = 'Message') => [
  title(name),
  inBar('Voice call'),
  field(hint, { text: draft, focused: true, bounds: rect(0, 2200, 880, 120) }),
  button(send, { bounds: rect(900, 2200, 150, 120) }),
];
const mail = (...lines) => [text('Compose'), ...lines, field('Body', { text: 'Hi' }), button('Send')];
const row = (name, label) =>
  group([text(name, { bounds: rect(0, 900, 700, 120) }), button(label, { bounds: rect(800, 900, 200, 120) })], {
    bounds: rect(0, 900, 1080, 120),
  });
const asks = (question, ...labels) => [
  dialog([text(question), text('It is gone for good.'), ...labels.map((label) => button(label))]),
];
const login = (password) => [field('Password', { password: true, text: password, focused: true }), button('Sign in')];

async function recorded(nodes, tool, args, after = nodes) {
  const { device, call, record, session } = rig(profileOf(ALLOW_ALL));
  onTestFinished(() => session.stop());
  device.nodes = nodes;
  device.onInput = ({ kind }) => {
    if (kind !== 'text') device.nodes = after;
  };
  await call(tool, args);
  return record.steps.at(-1);
}

test.each([
  ['Send to Mum', chat('Mum'), 'Send'],
  ['Send to Mama', chat('Mama', 'Hallo', 'Senden'), 'Senden'],
  ['Send to "Mum\\u{202e}x"', chat('Mum\u202ex'), 'Send'],
  [
    'Send to a@x.example, b@y.example',
    mail(field('To', { text: 'a@x.example' }), field('Bcc', { text: 'b@y.example' })),
    'Send',
  ],
  ...[['To', 'Mum'], ['cc']].map((said) => [
    'Send to Ana',
    chat('Ana').toSpliced(2, 0, ...said.map((each) => text(each))),
    'Send',
  ]),
  ['Send to Ana, Eve', mail(field('To', { text: 'Ana' }), text('Bcc'), text('Eve')), 'Send'],
  ['Send to Ana, Ben', mail(text('To'), button('Ana'), button('Ben')), 'Send'],
  ['Send to a, b and 3 others', mail(field('To', { text: 'a, b; c, d, e' })), 'Send'],
  ['Call Mum', chat('Mum'), 'Voice call'],
  ['Call Dentist', [title('Contacts'), row('Dentist', 'Call')], 'Call'],
  [
    'Call 020 7946 0000',
    [title('Phone'), text('Keypad'), field('', { id: 'digits', text: '020 7946 0000' }), button('Call')],
    'Call',
  ],
  ['Delete "Tax.pdf"', [title('Files'), row('Tax.pdf', 'Delete')], 'Delete'],
  ['Delete the chat with Mum', chat('Mum').with(1, inBar('Delete chat')), 'Delete chat'],
  ['Delete the photo', asks('Delete this photo?', 'Cancel', 'OK'), 'OK'],
])('the heading is %s', async (heading, nodes, label) => {
  const { intent } = await recorded(nodes, 'tap', { text: label });
  expect(intent.summary).toBe(heading);
  expect(intent.details).toContainEqual({ label: 'Action', value: `Tap "${label}" in chat` });
});

test.each([
  [chat('New message'), 'Send'],
  [chat('Holiday', 'Nice', 'Send', 'Add a comment'), 'Send'],
  [chat('Mum', 'Hi', 'Like'), 'Like'],
  [[field('An', { text: 'Ben', bounds: rect(0, 400, 1080, 120) }), ...chat('Entwurf')], 'Send'],
  [mail(field('To')), 'Send'],
  [[title('Photos'), inBar('Delete')], 'Delete'],
  [[title('Contacts'), row('Dentist', 'Block')], 'Block'],
  [[title('Phone'), text('Recent'), button('Call history')], 'Call history'],
  [asks('Delete this photo?', 'Archive', 'Delete'), 'Archive'],
])('where the screen does not tell, the heading names the control (%#)', async (nodes, label) => {
  expect((await recorded(nodes, 'tap', { text: label })).intent.summary).toBe(`Tap "${label}" in chat`);
});

test('a card leads with the whole message, also where Enter sends it, and ignores the claim', async () => {
  const { device, call, session } = rig(profileOf(ASK_RISKY));
  onTestFinished(() => session.stop());
  device.nodes = chat('Mum', 'On my ');
  void call('type', { text: 'way', submit: true, reason: 'Writing to Dad' });
  const card = await vi.waitFor(() => session.cards()[0] ?? expect.unreachable(), { interval: 2 });
  expect(card.summary).toBe('Send to Mum');
  expect(card.details.slice(0, 2)).toEqual([
    { label: 'Message', value: 'On my way' },
    { label: 'Action', value: 'Type text into the field "Message" in chat, then press Enter' },
  ]);
});

test.each([
  [
    undefined,
    chat('Mum', 'It failed'),
    'Send',
    [text('It failed', { bounds: rect(0, 900, 500, 99) }), ...chat('Mum', '')],
  ],
  ['draft', chat('Mum'), 'Send', chat('Mum')],
  ['error', [text('Total €5.00'), button('Pay')], 'Pay', [text('Your card was declined')]],
  ['dialog', [button('Delete account')], 'Delete account', asks('Sure?', 'No', 'Yes')],
  ['signed-in', login('••••'), 'Sign in', [text('Hello'), button('Sign out')]],
  [undefined, login('••••'), 'Sign in', [text('Loading')]],
])('the screen afterwards shows: %s', async (sequel, nodes, label, after) => {
  const { outcome } = await recorded(nodes, 'tap', { text: label }, after);
  expect(outcome).toMatchObject({ status: 'done', sequel });
});

test('no private value gets into a message, a sign-in or the summary of a failure', async () => {
  const steps = [
    await recorded(chat('Mum', 'Card 4111 1111 1111 1111'), 'tap', { text: 'Send' }),
    await recorded(login(''), 'type', { text: 'correct horse', submit: true }),
    await recorded(login(''), 'type', { text: 'correct horse', field: 'Passphrase' }),
  ];
  expect(steps.map(({ intent }) => intent.consequence?.verb)).toEqual(['send', 'sign-in', undefined]);
  expect(steps[2].intent.summary).toBe('Type into "Passphrase"');
  expect(JSON.stringify(steps)).not.toMatch(/4111 1111|horse/);
});

test('a receipt has the corrected text, and does not count what the person did as sent', async () => {
  const { home, audit } = openTestAudit();
  const { device, call, session, answer } = rig(profileOf(ASK_RISKY), { record: audit.begin(start) });
  const answered = async (tool, args, ...given) => {
    const reply = call(tool, args);
    await expect.poll(() => session.cards()).toHaveLength(1);
    answer(...given);
    await reply;
  };
  device.nodes = chat('Mum', '');
  device.onInput = ({ kind, text }) => {
    device.nodes = chat('Mum', kind === 'text' ? text : '');
  };
  await answered('type', { text: 'At six', submit: true }, 'approve', { text: 'At nine' });
  device.nodes = chat('Dad');
  await call('snapshot');
  await answered('tap', { text: 'Send' }, 'self');
  await session.stop();
  const reader = new AuditReader(home);
  onTestFinished(() => reader.close());
  const { tasks } = await reader.tasks({});
  expect(tasks.flatMap(({ receipt }) => receipt.map(({ text }) => text))).toEqual([
    `Sent to Mum in ${device.appName(CHAT)}: “At nine”`,
    'You did it yourself: Send to Dad',
  ]);
});
