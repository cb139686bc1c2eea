import { EventEmitter } from 'node:events';
import { createCanvas } from '@napi-rs/canvas';
import { button, field, phoneState, text, treeOf } from '../../screen/testing/builders';

export const CHAT = 'com.example.chat';
export const BANK = 'com.example.bank';

const BLANK = createCanvas(9, 20).encodeSync('jpeg');

export function chatWith(name, draft = 'Hello') {
  return [
    text(name, { id: `${CHAT}:id/toolbar_title` }),
    field('Message', { id: 'message', text: draft, focused: true }),
    button('Send'),
    button('Next'),
  ];
}

function typedInto(node, { kind, text }) {
  if (node.role !== 'field' || !node.focused) return node;
  return { ...node, text: kind === 'clear' ? '' : node.text + (node.password ? '•'.repeat(text.length) : text) };
}

/** A Device with no protocol under it, whose timing and failures a test decides. */
export class FakeDevice {
  entry = { id: 'fake', model: 'Fake', platform: 'android', detail: 'Android 14', simulated: true, state: 'ready' };
  hardwareId = 'fake';
  link = { connected: true, routes: [] };
  events = new EventEmitter();
  mirror = { manualInput: async () => undefined };

  app = CHAT;
  nodes = chatWith('Ana');
  stateFields = {};
  traits = {};
  /** How long each call takes. */
  delayMs = 0;
  inputs = [];
  /** Everything that changed the phone, inputs included. */
  changes = [];
  treeReads = 0;
  black = false;
  onInput = (_input) => undefined;
  onChange = (_change) => undefined;
  onTree = () => undefined;

  async state() {
    await this.#delay();
    return this.#state();
  }

  async tree() {
    await this.#delay();
    this.treeReads++;
    this.onTree();
    return treeOf(this.nodes, this.#state());
  }

  async picture() {
    await this.#delay();
    const fingerprint = JSON.stringify([this.app, this.nodes]);
    return { jpeg: BLANK, width: 9, height: 20, fingerprint, black: this.black };
  }

  input(input) {
    this.inputs.push(input);
    if (input.kind === 'text' || input.kind === 'clear') this.nodes = this.nodes.map((node) => typedInto(node, input));
    return this.#change(input, this.onInput(input));
  }

  launchApp = (app) => Object.assign(this, { app }).#change({ kind: 'launch', app });
  stopApp = (app) => this.#change({ kind: 'stop', app });
  openUrl = (url) => this.#change({ kind: 'url', url });
  urlHandler = async () => undefined;
  clipboard = { read: async () => '', write: (text) => this.#change({ kind: 'clipboard', text }) };
  logs = { read: async () => [] };
  settings = { change: (settings) => this.#change({ kind: 'settings', settings }) };
  recorder = {
    start: async () => {
      await this.#change({ kind: 'record' });
      return { keepUntil() {}, finish: async () => undefined };
    },
  };
  packages = {
    inspect: async ([{ bytes }]) => ({
      facts: { app: String(bytes), version: '1', permissions: [], sha256: 'hash' },
      files: [bytes],
    }),
    install: ([file]) => this.#change({ kind: 'install', app: String(file) }),
    uninstall: (app) => this.#change({ kind: 'uninstall', app }),
    clearData: (app) => this.#change({ kind: 'clear-data', app }),
    setPermission: (app, permission, granted) => this.#change({ kind: 'permission', app, permission, granted }),
  };
  files = { placeFor: () => 'Download', add: (file) => this.#change({ kind: 'file', ...file }) };
  fingerprint = { touch: (matches) => this.#change({ kind: 'fingerprint', matches }) };

  settle = () => this.#delay();
  checkText = () => undefined;
  apps = async () => [CHAT, BANK].map((id) => ({ id, name: this.appName(id) }));
  appName = (app) => app.split('.').at(-1);
  traitsOf = (app) => this.traits[app] ?? [];
  close = async () => undefined;

  /** A hook that gives an error makes the call fail, after it has reached the phone. */
  async #change(change, inputOutcome) {
    this.changes.push(change);
    const error = [inputOutcome, this.onChange(change)].find((outcome) => outcome instanceof Error);
    await this.#delay();
    if (error) throw error;
  }

  #state() {
    return phoneState({ app: this.app, focus: this.app, ...this.stateFields });
  }

  async #delay() {
    if (this.delayMs > 0) await new Promise((resolve) => setTimeout(resolve, this.delayMs));
  }
}
