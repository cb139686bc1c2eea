import { EventEmitter } from 'node:events';
import { button, field, phoneState, text, treeOf } from '../../screen/testing/builders';

export const CHAT = 'com.example.chat';
export const BANK = 'com.example.bank';

export function chatWith(name, draft = 'Hello') {
  return [
    text(name, { id: `${CHAT}:id/toolbar_title` }),
    field('Message', { id: 'message', text: draft, focused: true }),
    button('Send'),
    button('Next'),
  ];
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
  /** How long each call takes. */
  delayMs = 0;
  inputs = [];
  treeReads = 0;
  black = false;
  onInput = (_input) => undefined;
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
    return { jpeg: Buffer.from(fingerprint), width: 576, height: 1280, fingerprint, black: this.black };
  }

  async input(input) {
    this.inputs.push(input);
    const outcome = this.onInput(input);
    await this.#delay();
    if (outcome instanceof Error) throw outcome;
  }

  settle = () => this.#delay();
  checkText = () => undefined;
  apps = async () => [CHAT, BANK].map((id) => ({ id, name: this.appName(id) }));
  appName = (app) => app.split('.').at(-1);
  close = async () => undefined;

  #state() {
    return phoneState({ app: this.app, focus: this.app, ...this.stateFields });
  }

  async #delay() {
    if (this.delayMs > 0) await new Promise((resolve) => setTimeout(resolve, this.delayMs));
  }
}
