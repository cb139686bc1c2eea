import { createHmac } from 'node:crypto';
import type { AuthenticationResponseJSON, PublicKeyCredentialRequestOptionsJSON } from '@simplewebauthn/server';
import { type Rates, Unpaired } from './limits';
import { signingOptions, verifiedCounter } from './passkeys';
import { hashOf, isFresh, type Moment, newSecret, now } from './secrets';
import { type CompanionStore, isTrusted, type PairedDevice, type Site } from './store';

/** One device may have the page in a browser and installed, each with a token. */
const MOST_TOKENS = 5;

/** Which paired device a token or a signature is from. */
export class Access {
  readonly #site: Site;
  readonly #store: CompanionStore;
  readonly #rates: Rates;
  readonly #sealKey = newSecret();
  #usedChallenges: string[] = [];

  constructor(site: Site, store: CompanionStore, rates: Rates) {
    this.#site = site;
    this.#store = store;
    this.#rates = rates;
  }

  /** A damaged file pairs nobody. The window and `serve` report it, and a browser is not told. */
  devices(): PairedDevice[] {
    try {
      return this.#store.read().devices.filter((device) => isTrusted(device, this.#site));
    } catch {
      return [];
    }
  }

  byToken(tokenHash: string): PairedDevice {
    return this.#find(({ tokenHashes }) => tokenHashes.includes(tokenHash));
  }

  /** The device as it is now. Call it after each wait, since it may have been revoked meanwhile. */
  current(device: PairedDevice): PairedDevice {
    return this.#find(({ id }) => id === device.id);
  }

  /** The challenge carries its own time and seal, so strangers who ask for many cannot crowd out a real one. */
  beginSignIn(): Promise<PublicKeyCredentialRequestOptionsJSON> {
    const text = ['sign-in', ...now(), newSecret()].join(' ');
    return signingOptions(this.#site.origin, Buffer.from(`${text}\n${this.#seal(text)}`));
  }

  async signIn(signature: AuthenticationResponseJSON): Promise<string> {
    const device = this.#find(({ passkey }) => passkey.id === signature.id);
    let challenge = '';
    const isSigned = await this.verify(device, signature, (signed) => {
      challenge = signed;
      return this.#isOpen(signed);
    });
    if (!isSigned || this.#usedChallenges.includes(challenge)) throw new Unpaired();
    // Only now, since a stranger may know the passkey's id from a bundle.
    this.#rates.count(`sign-in ${device.id}`);
    this.#usedChallenges = [...this.#usedChallenges.filter((used) => this.#isOpen(used)), challenge];
    const token = newSecret();
    const tokenHashes = [...this.current(device).tokenHashes, hashOf(token)].slice(-MOST_TOKENS);
    this.#store.changeDevice(device.id, { tokenHashes });
    return token;
  }

  /** Whether `device` signed a challenge that `accepts` takes. A counter that does not rise shows a copied passkey. */
  async verify(
    device: PairedDevice,
    signature: AuthenticationResponseJSON,
    accepts: (challenge: string) => boolean,
  ): Promise<boolean> {
    const counter = await verifiedCounter(device, signature, accepts);
    const { passkey } = this.current(device);
    if (counter === undefined || (passkey.counter > 0 && counter <= passkey.counter)) return false;
    if (counter > 0) this.#store.changeDevice(device.id, { passkey: { ...passkey, counter } });
    return true;
  }

  #find(matches: (device: PairedDevice) => boolean): PairedDevice {
    const device = this.devices().find(matches);
    if (!device) throw new Unpaired();
    return device;
  }

  #seal(text: string): string {
    return createHmac('sha256', this.#sealKey).update(text).digest('base64url');
  }

  #isOpen(challenge: string): boolean {
    const [text = '', seal = ''] = Buffer.from(challenge, 'base64url').toString().split('\n');
    return hashOf(seal) === hashOf(this.#seal(text)) && isFresh(text.split(' ').slice(1, 3).map(Number) as Moment);
  }
}
