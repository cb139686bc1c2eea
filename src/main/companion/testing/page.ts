import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Authenticator } from './authenticator';

/** What the companion page does, with no browser. It goes straight to the loopback port, as a proxy would. */
export class Page {
  token = '';
  origin;
  port;
  passkey;

  constructor(origin, port = new URL(origin).port) {
    this.origin = origin;
    this.port = port;
    this.passkey = new Authenticator(origin);
  }

  /** A header given as undefined is left out. */
  async send(method, path, body, headers = {}) {
    const all = {
      host: new URL(this.origin).host,
      origin: this.origin,
      authorization: `Bearer ${this.token}`,
      ...headers,
    };
    const options = { host: '127.0.0.1', port: this.port, method, path, agent: false };
    const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
    const response = await new Promise((resolve, reject) => {
      request({ ...options, headers: given }, resolve)
        .on('error', reject)
        .end(body);
    });
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }

  async call(name, input = {}, headers = {}) {
    const reply = await this.send('POST', `/api/${name}`, JSON.stringify(input), headers);
    return { status: reply.status, ...JSON.parse(reply.text) };
  }

  async pair(url, name = 'Pixel', faults = {}) {
    const link = new URL(url).hash.slice('#pair='.length);
    const options = await this.call('beginPairing', { link, name });
    if (options.status !== 200) return options;
    return this.#keepToken(await this.call('pair', { link, passkey: this.passkey.create(options, faults) }));
  }

  async signIn() {
    return this.#keepToken(await this.call('signIn', { signature: this.passkey.get(await this.call('beginSignIn')) }));
  }

  async sign(card, answer, faults = {}) {
    return this.passkey.get(await this.call('beginAnswer', { card, answer }), faults);
  }

  async answer(card, answer, faults = {}) {
    return this.call('answer', { card, answer, signature: await this.sign(card, answer, faults) });
  }

  /** Follows the state until `pick` finds something in it. */
  async until(pick) {
    for (let after = ''; ; ) {
      const state = await this.call('state', { after });
      if (state.status !== 200) throw new Error(state.error);
      const found = pick(state);
      if (found) return found;
      after = state.revision;
    }
  }

  #keepToken(reply) {
    this.token = reply.token ?? this.token;
    return reply;
  }
}
