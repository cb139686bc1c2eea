import { CHAT } from '../../session/testing/fake-device';

const ROUTINE = { onScreen: true };
const RISKY = { onScreen: true, risky: true };
const PAYS = { ...RISKY, pays: true };

/** The flow that the calls run. Its parameters carry their marks. */
export const FLOW = `appId: ${CHAT}\n---\n- inputText: \${WORD}\n- openLink: https://example.com/\${PAGE}\n`;

export const PAY = 'Pay €10.00';

const tap = (label, mark) => ({ text: label, hold_ms: Number(mark) });

/** Every way to change a phone. `mark` gives a token by which the change is known again when it arrives. */
export const CALLS = [
  (mark) => ['tap', tap('Send', mark(RISKY))],
  (mark) => ['tap', tap(PAY, mark(PAYS))],
  (mark) => ['tap', tap('Next', mark(ROUTINE))],
  (mark) => ['tap', tap('Forbidden', mark({ ...ROUTINE, forbidden: true }))],
  (mark) => ['swipe', { x: 100, y: 1000, to_x: 100, to_y: 700, hold_ms: Number(mark(RISKY)) }],
  (mark) => ['press', { key: mark({ ...ROUTINE, mark: 'volume_up' }) }],
  (mark) => ['type', { text: `w${mark({ ...ROUTINE, types: true })}` }],
  (mark) => ['type', { text: `w${mark(RISKY)}`, submit: true }],
  (mark) => ['launch_app', { app: `com.example.a${mark({})}` }],
  (mark) => ['stop_app', { app: `com.example.a${mark({})}` }],
  (mark) => ['open_url', { url: `https://example.com/${mark({ risky: true })}` }],
  (mark) => ['clipboard', { text: `w${mark({ risky: true })}` }],
  (mark) => ['set_device', { latitude: 0, longitude: Number(`0.${mark({ risky: true })}1`) }],
  (mark) => ['manage_app', { action: 'uninstall', app: `com.example.a${mark({ risky: true })}` }],
  (mark) => ['set_device', { fingerprint: mark({ ...RISKY, mark: 'match' }) }],
  (mark) => ['record_screen', { action: mark({ risky: true, mark: 'start' }) }],
  (mark) => [
    'batch',
    { steps: [tap('Next', mark(ROUTINE)), tap(PAY, mark(PAYS))].map((args) => ({ tool: 'tap', arguments: args })) },
  ],
  (mark) => {
    mark({ mark: 'the one flow' });
    const parameters = [`WORD=w${mark({ ...ROUTINE, types: true })}`, `PAGE=${mark({ risky: true })}`];
    return ['flow', { action: 'run', name: 'Task', parameters }];
  },
  () => ['snapshot', {}],
];

export function partOf(change) {
  if (change.kind === 'record') return 'start';
  if (change.kind === 'fingerprint') return 'match';
  if (change.kind === 'settings') return String(change.settings.location.longitude).slice(2, -1);
  return change.key ?? /\d+$/.exec(change.holdMs ?? change.text ?? change.app ?? change.url)[0];
}
