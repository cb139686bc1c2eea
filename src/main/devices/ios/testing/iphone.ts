import { createCanvas } from '@napi-rs/canvas';
import { contains } from '../../../../shared/geometry';

export const SPRINGBOARD = 'com.apple.springboard';
export const CHAT = 'com.example.chat';
export const BANK = 'com.example.bank';
const SETTINGS = 'com.apple.Preferences';
const NAMES = {
  [CHAT]: 'Chat',
  [BANK]: 'Bank',
  'com.apple.mobilesafari': 'Safari',
  [SETTINGS]: 'Settings',
};
const FIELDS = ['TextField', 'SecureTextField', 'TextView', 'SearchField'];

/** `frame` is x, y, width and height, in points. */
export function view(type, [x, y, width, height], attributes = {}, children = []) {
  return { type, rect: { x, y, width, height }, attributes, children };
}

const flat = (views) => views.flatMap((each) => [each, ...flat(each.children)]);
const quoted = (text) => String(text).replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

/** As FBXPath writes it: `name` falls back on the label, and a field's `value` on its placeholder. */
export function xmlOf({ type, rect, attributes: { id, ...given }, children }, without = []) {
  const tag = `XCUIElementType${type}`;
  const value = given.value || (type === 'StaticText' ? given.label : given.placeholderValue);
  const accessible = children.length === 0 && given.label !== undefined;
  const all = {
    type: tag,
    name: id ?? given.label,
    enabled: true,
    visible: true,
    accessible,
    ...rect,
    ...given,
    value,
  };
  const written = Object.entries(all).filter(
    ([key, each]) => each !== undefined && each !== '' && !without.includes(key),
  );
  const inside = children.map((child) => xmlOf(child, without)).join('\n');
  return `<${tag} ${written.map(([key, each]) => `${key}="${quoted(each)}"`).join(' ')}>${inside}</${tag}>`;
}

/** A small iPhone: a Home Screen, a chat with a sign-in row, a bank, and what SpringBoard can lay over them. */
export class Iphone {
  scale = 3;
  /** Of the app's interface. */
  degrees = 0;
  /** Of the device itself, where the app in front has not followed it. */
  heldAt = undefined;
  locked = false;
  front = CHAT;
  pid = 4100;
  fields = { Message: '', Password: '', Search: '' };
  /** How far the list in Settings has been moved up, in points. */
  scrolled = 0;
  focus = undefined;
  sent = [];
  pasteboard = '';
  location = undefined;
  /** One of `alert`, `banner`, `shade`, `switcher`. */
  overlay = undefined;
  /** Of the page that an app other than the chat shows. */
  title = undefined;
  /** Another app in the foreground. */
  beside = undefined;
  /** All that reached the phone. */
  inputs = [];
  /** The text that XCTest was not told to redact. */
  logged = '';

  constructor({ name = 'Test iPhone', uuid = 'A1B2C3D4-0000-4000-8000-000000000001', version = '18.2', ...rest } = {}) {
    Object.assign(this, { name, uuid, version, simulator: false, tablet: false, ...rest });
  }

  get size() {
    return this.degrees % 180 === 0 ? { width: 390, height: 844 } : { width: 844, height: 390 };
  }

  has(app) {
    return app in NAMES;
  }

  application(app) {
    const whole = [0, 0, this.size.width, this.size.height];
    const windows =
      app === SPRINGBOARD ? this.#springboard(whole) : [view('Window', whole, {}, this.#page(app, whole))];
    if (app === CHAT && this.focus) windows.push(this.#keyboard(whole));
    return view('Application', whole, { label: NAMES[app] ?? ' ', bundleId: app }, windows);
  }

  focused(app) {
    return flat([this.application(app)]).find(
      ({ type, attributes }) => FIELDS.includes(type) && this.focus && attributes.placeholderValue === this.focus,
    );
  }

  tap(point) {
    const hit = this.#showing().findLast(({ type, rect }) => /Button|Icon|Field/.test(type) && contains(rect, point));
    const label = hit?.attributes.label ?? hit?.attributes.placeholderValue;
    this.inputs.push({ kind: 'tap', label, point });
    if (this.overlay === 'alert') this.overlay = hit ? undefined : 'alert';
    else if (hit?.type === 'Icon') this.front = Object.keys(NAMES).find((app) => NAMES[app] === label) ?? this.front;
    else if (FIELDS.includes(hit?.type)) this.focus = label;
    else if (label === 'Send') {
      this.sent.push(this.fields.Message);
      this.fields.Message = '';
    }
  }

  swipe(stroke) {
    this.inputs.push({ kind: 'swipe', ...stroke });
    if (this.front === SETTINGS) this.scrolled = stroke.to.y < stroke.from.y ? 150 : 0;
  }

  type(text) {
    this.inputs.push({ kind: 'text', text });
    if (!this.focus) return;
    if (text === '\b') this.fields[this.focus] = this.fields[this.focus].slice(0, -1);
    else if (text !== '\n') this.fields[this.focus] += text;
  }

  paint(scale = this.scale) {
    const canvas = createCanvas(this.size.width * scale, this.size.height * scale);
    const context = canvas.getContext('2d');
    context.scale(scale, scale);
    context.fillStyle = this.front === SPRINGBOARD ? '#9cc3e6' : '#f7f7f9';
    context.fillRect(0, 0, this.size.width, this.size.height);
    context.font = '17px sans-serif';
    context.textBaseline = 'middle';
    for (const { type, rect, attributes } of this.#showing()) {
      const fill =
        { Button: '#dbe9ff', Icon: '#ffd60a', Keyboard: '#d1d4db', Alert: '#e5e5ea' }[type] ??
        (FIELDS.includes(type) && '#fff');
      context.fillStyle = fill || '#0000';
      context.beginPath();
      context.roundRect(rect.x, rect.y, rect.width, rect.height, 10);
      context.fill();
      context.fillStyle = '#111';
      const text = type === 'Application' ? '' : attributes.value || attributes.label || attributes.placeholderValue;
      if (text) context.fillText(text, rect.x + 10, rect.y + rect.height / 2, rect.width - 20);
    }
    return canvas;
  }

  #showing() {
    const covered = this.overlay && this.overlay !== 'banner';
    return flat([this.application(covered ? SPRINGBOARD : this.front)]);
  }

  #page(app, [, , width]) {
    const title = app === CHAT ? 'Mum' : (this.title ?? NAMES[app]);
    const bar = view('NavigationBar', [0, 47, width, 44], { id: title }, [
      view('StaticText', [150, 58, 90, 22], { label: title }),
    ]);
    if (app === SETTINGS && !this.title) return [bar, this.#settings(width)];
    if (app !== CHAT) return [bar, view('StaticText', [16, 120, 300, 30], { label: `Inside ${title}: 1,204.50` })];
    const bubbles = ['Dinner at seven?', ...this.sent].map((label, row) =>
      view('StaticText', [16, 100 + 34 * row, 358, 30], { label }),
    );
    return [
      bar,
      ...bubbles,
      view('SecureTextField', [16, 250, 358, 40], {
        placeholderValue: 'Password',
        value: '•'.repeat(this.fields.Password.length),
      }),
      view('TextField', [16, 310, 280, 40], { placeholderValue: 'Message', value: this.fields.Message }),
      view('Button', [304, 310, 70, 40], { label: 'Send' }),
    ];
  }

  #settings(width) {
    const rows = ['General', 'Accessibility', 'Camera', 'Display'].map((label, row) =>
      view('Cell', [0, 300 + 44 * row - this.scrolled, width, 44], { label }),
    );
    const search = view('SearchField', [16, 100, 358, 36], { placeholderValue: 'Search', value: this.fields.Search });
    return view('Table', [0, 91, width, 753], {}, [search, ...rows]);
  }

  #keyboard([, , width, height]) {
    const top = Math.max(355, height - 336);
    return view('Window', [0, 0, width, height], {}, [
      view('Other', [0, top, width, 44], { id: 'SystemInputAssistantView' }, [
        view('Other', [0, top, width, 44], { label: 'From Messages 482913' }),
      ]),
      view('Keyboard', [0, top + 44, width, 230], {}, [view('Key', [4, top + 50, 36, 44], { label: 'q' })]),
    ]);
  }

  #springboard(whole) {
    const card = (app, frame) => view('Other', frame, { id: `card:${app}:sceneID:${app}-default`, label: NAMES[app] });
    const notice = view('Other', [8, 50, 374, 80], {
      id: 'NotificationShortLookView',
      label: 'Bank, now, You spent 99.00',
    });
    const icons = view('Other', whole, { id: 'Home screen icons' }, [
      view('Icon', [24, 200, 158, 170], { label: 'Bank' }, [
        view('StaticText', [34, 240, 130, 30], { label: 'Balance 1,204.50' }),
      ]),
      view('Icon', [24, 400, 64, 80], { label: 'Chat' }),
      view('Icon', [114, 400, 64, 80], { label: 'Bank' }),
    ]);
    const overlays = {
      banner: view('Window', whole, {}, [notice]),
      shade: view('Window', whole, { id: 'SBCoverSheetWindow' }, [notice]),
      switcher: view('Window', whole, { id: 'SBSwitcherWindow:Main' }, [card(CHAT, [58, 126, 273, 591])]),
      alert: view('Window', whole, {}, [
        view('Alert', [60, 350, 270, 150], { label: '“Chat” Would Like to Access the Camera' }, [
          view('StaticText', [70, 360, 250, 44], { label: '“Chat” Would Like to Access the Camera' }),
          view('Button', [60, 456, 134, 44], { label: 'Don’t Allow' }),
          view('Button', [196, 456, 134, 44], { label: 'OK' }),
        ]),
      ]),
    };
    const atHome = this.front === SPRINGBOARD;
    const base = view('Window', whole, atHome ? {} : { id: 'SBSwitcherWindow:Main' }, [
      atHome ? icons : card(this.front, whole),
    ]);
    return this.overlay ? [base, overlays[this.overlay]] : [base];
  }
}
