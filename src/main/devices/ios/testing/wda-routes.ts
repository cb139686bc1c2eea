import type { Point } from '../../../../shared/geometry';
import { SPRINGBOARD, xmlOf } from './iphone';

const STATUSES = {
  'invalid argument': 400,
  'invalid element state': 400,
  timeout: 408,
  'unknown error': 500,
  'session not created': 500,
};

export class Failure extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
    this.status = STATUSES[code] ?? 404;
  }
}

/** Each key must come up before the next goes down, and only the first character of a value counts. */
function pressKeys(phone, { id, actions }) {
  const isPaired = ({ type, value }, at) => type === (at % 2 ? 'keyUp' : 'keyDown') && value === actions[at ^ 1]?.value;
  if (!id || !actions.every(isPaired)) throw new Failure('unknown error', 'Key Up action is not balanced');
  phone.type(actions.flatMap(({ type, value }) => (type === 'keyUp' ? [...value][0] : [])).join(''));
}

/** The rules of FBW3CActionsSynthesizer, for fingers or one keyboard. */
function perform(phone, [finger, ...others]) {
  if (finger.type === 'key') return pressKeys(phone, finger);
  const isTouch = finger.type === 'pointer' && finger.id && finger.parameters?.pointerType === 'touch';
  if (!isTouch || others.some(({ id }) => id === finger.id) || finger.actions[0].type !== 'pointerMove')
    throw new Failure('unknown error', 'Bad actions');
  let at: Point | undefined;
  let down: { from?: Point; holdMs: number } | undefined;
  for (const { type, x, y, duration } of finger.actions) {
    if (type === 'pointerMove') at = { x, y };
    else if (type === 'pointerDown') down = { from: at, holdMs: 0 };
    else if (type === 'pause' && down?.from === at) down.holdMs += duration;
    else if (type === 'pointerUp') {
      if (down.from !== at) phone.swipe({ ...down, to: at });
      else if (down.holdMs >= 500) phone.inputs.push({ kind: 'hold', point: at, holdMs: down.holdMs });
      else phone.tap(at);
      down = undefined;
    } else if (type !== 'pause') throw new Failure('unknown error', `'${type}' action type is not supported`);
  }
  if (others.length > 0) perform(phone, others);
}

const elementId = (field) => `0A000000-${field.attributes.placeholderValue}`;
const done = (_effect) => null;

/** WebDriverAgent's routes. A route that starts with S exists only inside a session. `app` is the one that a call is about. */
export function routesOf(phone) {
  const installed = (bundleId) => {
    if (!phone.has(bundleId)) throw new Failure('invalid argument', `The application ${bundleId} is not installed`);
    return bundleId;
  };
  return {
    'GET /status': () => ({
      ready: true,
      os: { name: 'iOS', version: phone.version },
      ios: { ip: null, ...(phone.simulator && { simulatorVersion: phone.version }) },
      device: phone.tablet ? 'ipad' : 'iphone',
    }),
    'GET /wda/device/info': () => ({ name: phone.name, uuid: phone.uuid, isSimulator: phone.simulator }),
    'GET /wda/screen': () => ({
      screenSize: phone.screen ?? phone.size,
      statusBarSize: { width: 390, height: 47 },
      scale: phone.scale,
    }),
    'GET /window/size': () => phone.size,
    'GET /wda/locked': () => phone.locked,
    'POST /wda/lock': () => done(Object.assign(phone, { locked: true })),
    'POST /wda/unlock': () => done(Object.assign(phone, { locked: false })),
    'GET /wda/activeAppInfo': ({ app }) => ({
      pid: phone.pid,
      bundleId: app,
      name: '',
      processArguments: { env: {}, args: [] },
    }),
    'S GET /wda/apps/list': () =>
      [phone.front, phone.beside].filter(Boolean).map((bundleId, at) => ({ pid: phone.pid + at, bundleId })),
    'GET /source': ({ app, query }) =>
      `<?xml version="1.0" encoding="UTF-8"?>\n${xmlOf(phone.application(app), query.get('excluded_attributes')?.split(','))}`,
    'GET /screenshot': async () => (await phone.paint().encode('png')).toString('base64'),
    'GET /rotation': () => ({ x: 0, y: 0, z: phone.degrees }),
    'POST /rotation': ({ body }) => done(Object.assign(phone, { degrees: body.z, heldAt: undefined })),
    'POST /orientation': ({ body }) => {
      const degrees = { PORTRAIT: 0, LANDSCAPE: 270 }[body.orientation];
      if (degrees !== undefined && phone.front !== SPRINGBOARD) return done(Object.assign(phone, { degrees }));
      phone.heldAt = degrees;
      throw new Failure('unknown error', 'Unable To Rotate Device');
    },
    'POST /wda/simulatedLocation': ({ body }) => done(Object.assign(phone, { location: body })),
    'DELETE /wda/simulatedLocation': () => done(Object.assign(phone, { location: undefined })),
    'POST /wda/getPasteboard': () => {
      // It accepts any system alert, in the hope that it is the one about pasting.
      if (phone.overlay === 'alert') phone.tap({ x: 260, y: 480 });
      return phone.simulator ? Buffer.from(phone.pasteboard).toString('base64') : '';
    },
    'POST /wda/setPasteboard': ({ body }) =>
      done(Object.assign(phone, { pasteboard: Buffer.from(body.content, 'base64').toString() })),
    'S GET /element/active': ({ app, settings }) => {
      const field = phone.focused(app);
      if (!field) throw new Failure('no such element', 'unable to find an element');
      const all = { type: `XCUIElementType${field.type}`, rect: field.rect };
      const wanted = settings.shouldUseCompactResponses === false ? settings.elementResponseAttributes.split(',') : [];
      const id = elementId(field);
      return {
        ELEMENT: id,
        'element-6066-11e4-a52e-4f735466cecf': id,
        ...Object.fromEntries(wanted.map((key) => [key, all[key]])),
      };
    },
    'S POST /element/ID/clear': ({ element }) => {
      const name = element.split('-')[1];
      if (!(name in phone.fields)) throw new Failure('stale element reference', 'The element is not present');
      return done(Object.assign(phone.fields, { [name]: '' }));
    },
    'S POST /actions': ({ body }) => done(perform(phone, body.actions)),
    'S POST /wda/keys': ({ body }) => {
      phone.logged += body.value.join('');
      return done(phone.type(body.value.join('')));
    },
    'S POST /wda/keyboard/dismiss': () => done(Object.assign(phone, { focus: undefined })),
    'S POST /wda/pressButton': ({ body: { name } }) => {
      if (!['home', 'volumeUp', 'volumeDown'].includes(name))
        throw new Failure('unknown error', `The button '${name}' is not supported`);
      if (name === 'home') Object.assign(phone, { front: SPRINGBOARD, focus: undefined, overlay: undefined });
      return done(phone.inputs.push({ kind: 'button', name }));
    },
    'S POST /wda/apps/activate': ({ body }) => done(Object.assign(phone, { front: installed(body.bundleId) })),
    'S POST /wda/apps/terminate': ({ body }) =>
      phone.front === body.bundleId && !done(Object.assign(phone, { front: SPRINGBOARD })),
    'S POST /url': ({ body: { url } }) => {
      if (Number.parseFloat(phone.version) < 16.4)
        return done(phone.inputs.push({ kind: 'siri', text: `Open {${url}}` }));
      phone.front = 'com.apple.mobilesafari';
      return done(phone.inputs.push({ kind: 'url', url }));
    },
  };
}
