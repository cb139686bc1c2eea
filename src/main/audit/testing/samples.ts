import { sha256 } from '../chain/event';

export const SERIAL = 'R58M40TEST7X';

export const idleJob = { report() {} };

const json = '{"version":1,"name":"Ask every action","defaults":{"observe":"allow","interact":"ask"}}';

export const profile = { name: 'Ask every action', hash: sha256(json), json };

export const start = {
  device: { id: SERIAL, model: 'Pixel 8', platform: 'android', detail: 'Android 14', simulated: true, state: 'ready' },
  profile,
  mode: 'window',
  filtered: true as const,
};

export function intentOf(summary, { decision = 'allow', effect = 'interact', ...rest } = {}) {
  return {
    agent: 'scout',
    tool: 'tap',
    arguments: { ref: 'e4' },
    summary,
    app: 'com.example.messages',
    target: { role: 'button', label: 'Send', id: 'send', area: { x: 0.7, y: 0.85, width: 0.25, height: 0.08 } },
    verdict: { decision, effect, reasons: ['The profile says so.'] },
    profileHash: profile.hash,
    ...rest,
  };
}

export const screenShowing = (text) => ({ text, jpeg: Buffer.from(`picture of ${text}`) });

/** Twelve events: start; tap 2-3; typing 4-6, approved; a link 7-9, denied; pause; a log; end. Returns its id. */
export function recordErrand(audit, see = screenShowing) {
  const session = audit.begin(start);
  session.intent(intentOf('Tap "Chats" in Messages'), see('Inbox')).outcome({ status: 'done' }, see('Chat with 東京'));
  const typing = session.intent(
    intentOf('Type in Messages', {
      tool: 'type',
      decision: 'ask',
      arguments: { text: 'See you at six, Zoë' },
      claim: 'Answering the invitation',
    }),
    see('Chat with 東京'),
  );
  typing.ruling({ choice: 'approve', by: 'person' });
  typing.outcome({ status: 'done' }, see('Draft ready'));
  const link = session.intent(
    intentOf('Open prize.example', {
      agent: 'courier',
      tool: 'open_url',
      app: 'com.example.browser',
      decision: 'ask',
      effect: 'consequential',
      target: undefined,
      arguments: { url: 'https://prize.example/claim' },
      details: [{ label: 'Host', value: 'prize.example' }],
    }),
    see('Draft ready'),
  );
  link.ruling({ choice: 'deny', by: 'person', message: 'That is a lure' });
  link.outcome({ status: 'denied', message: `The person denied it on ${SERIAL}.` });
  session.happening('pause', 'The person paused the session.');
  session.attach('A log was kept.', { kind: 'log', data: Buffer.from(`boot ${SERIAL} ok\n`) });
  session.end('The person stopped the session.');
  return session.id;
}

/** A payment that is withdrawn when its payee changes, and whose card comes back and is denied: events 2-3 and 4-6. */
export function recordChangedPayee(audit, see = screenShowing) {
  const session = audit.begin(start);
  const ask = (payee, more) => {
    const binds = [
      { label: 'To', value: payee },
      { label: 'Amount', value: '$250.00' },
    ];
    const card = { binds, warnings: [], ...more };
    const intent = intentOf('Tap "Send money" in Pay', { decision: 'ask', effect: 'consequential', card });
    return session.intent(intent, see('Review transfer'));
  };
  const message = 'The screen changed while it waited: "Alice Moreau" became "Victor Crane". Nothing was sent.';
  ask('Alice Moreau').outcome({ status: 'failed', withdrawn: true, message });
  const changes = [{ before: 'Alice Moreau', after: 'Victor Crane' }, { after: '<b>Instant</b> transfer' }];
  const again = ask('Victor Crane', { changes, warnings: ['This screen speaks to the agent.'] });
  again.ruling({ choice: 'deny', by: 'person' });
  again.outcome({ status: 'denied' });
  session.end('The person stopped the session.');
  return session.id;
}
