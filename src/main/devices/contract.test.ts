import { onTestFinished } from 'vitest';
import { FarmBackend } from './android/farms';
import { backendAt, demoPhone, MESSAGES, serve } from './android/testing/rig';
import { CHAT, Iphone } from './ios/testing/iphone';
import { UDID } from './ios/testing/programs';
import { computer, serveWda } from './ios/testing/rig';
import { meetsContract } from './testing/contract';
import { added, mirroir, temporaryFolder } from './upstream/testing/rig';

const tapsOn = (phone) => () => phone.inputs.filter(({ kind }) => kind === 'tap').map(({ label }) => label);

async function onAdbServer(variant = 'aosp-14') {
  const phone = demoPhone({ serial: 'CONTRACT', variant, size: { width: 360, height: 720 } });
  phone.openChat('Mum');
  const server = await serve([phone]);
  return {
    port: server.port,
    id: phone.serial,
    app: MESSAGES,
    taps: tapsOn(phone),
    typed: () => phone.typed,
    front: () => phone.foreground,
    hangAfterInput: () => phone.fault('hang-after-input'),
    lock: () => phone.lock(),
    unplug: () => server.unplug(phone),
    plug: () => server.plug(phone),
  };
}

const android = (variant) => async () => {
  const subject = await onAdbServer(variant);
  return { ...subject, backend: backendAt(subject.port) };
};

meetsContract('Android', android('aosp-14'));

for (const maker of ['xiaomi', 'samsung', 'oneplus']) {
  for (const release of [9, 11, 16]) {
    meetsContract(`Android as ${maker}-${release}`, android(`${maker}-${release}`), { losesLink: false });
  }
}

meetsContract('A device farm', async () => {
  const subject = await onAdbServer();
  const address = `127.0.0.1:${subject.port}`;
  const backend = new FarmBackend(temporaryFolder());
  onTestFinished(() => backend.close());
  await backend.add(address);
  return { ...subject, backend, id: `adb:${address}/${subject.id}` };
});

meetsContract('iOS', async () => {
  const phone = new Iphone({ scale: 2 });
  const wda = await serveWda(phone);
  const { backend, ...host } = computer();
  const usbmuxd = await host.usbmuxd();
  usbmuxd.plug(UDID, wda.ports);
  return {
    backend,
    id: `ios:${UDID}`,
    app: CHAT,
    taps: tapsOn(phone),
    typed: () => phone.fields.Message,
    front: () => phone.front,
    hangAfterInput: () => wda.hangAfter('POST /actions'),
    lock: () => Object.assign(phone, { locked: true }),
    unplug: () => usbmuxd.unplug(UDID),
    plug: () => usbmuxd.plug(UDID, wda.ports),
  };
});

meetsContract(
  'An MCP phone server',
  async () => {
    const app = 'com.apple.MobileSMS';
    const texts = [
      ['Message', 150, 820],
      ['Send', 370, 820],
    ];
    const server = mirroir();
    server.show(texts, '#eee', 'typed.png');
    server.show(texts);
    const calls = (...tools) => server.calls().filter(({ tool }) => tools.includes(tool));
    return {
      backend: (await added(server.terms)).backend,
      id: 'upstream:iphone',
      app,
      taps: () => calls('tap').map(({ x, y }) => texts.find(([, ...at]) => Math.hypot(x - at[0], y - at[1]) < 20)?.[0]),
      typed: () => calls('type_text')[0]?.text,
      front: () => (calls('press_home', 'launch_app').at(-1)?.name === 'Messages' ? app : 'com.apple.springboard'),
      hangAfterInput: () => server.set({ faults: { tap: 'hang' } }),
    };
  },
  { seesPhone: false },
);
