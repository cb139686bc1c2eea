import { randomBytes, randomInt } from 'node:crypto';
import type { PublicKeyCredentialCreationOptionsJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import { LONGEST_DEVICE_NAME } from '../../shared/companion';
import { PlainError } from '../../shared/errors';
import { fold } from '../../shared/fold';
import type { CompanionStatus } from '../../shared/requests/companion';
import { type Rates, Unpaired } from './limits';
import { creationOptions, verifiedPasskey } from './passkeys';
import { hashOf, isFresh, type Moment, newSecret, now } from './secrets';
import type { CompanionStore, PairedDevice, Site } from './store';

const MOST_ATTEMPTS = 10;

interface Link {
  secret: string;
  madeAt: Moment;
  /** A cancelled passkey prompt leaves one behind, and the link still works. */
  attempts: { challenge: string; name: string }[];
}

function cleanName(text: string): string {
  const name = text
    .replace(/[\s\u2800]/g, ' ')
    .replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu, '')
    .replace(/ +/g, ' ')
    .trim();
  if (!name) throw new PlainError('Give this device a name.');
  if (name.length > LONGEST_DEVICE_NAME)
    throw new PlainError(`Give a name of at most ${LONGEST_DEVICE_NAME} characters.`);
  return name;
}

function unusedName(wanted: string, devices: PairedDevice[]): string {
  const taken = new Set(devices.map(({ name }) => fold(name)));
  let name = wanted;
  for (let count = 2; taken.has(fold(name)); count++) {
    const ending = ` (${count})`;
    name = wanted.slice(0, LONGEST_DEVICE_NAME - ending.length).toWellFormed() + ending;
  }
  return name;
}

/** One pairing at a time: a link that works once, and then, where there is a window, the person's confirmation. */
export class Pairing {
  readonly #site: Site;
  readonly #store: CompanionStore;
  readonly #rates: Rates;
  #link: Link | undefined;
  #unconfirmed: { device: PairedDevice; code: string; madeAt: Moment } | undefined;

  constructor(site: Site, store: CompanionStore, rates: Rates) {
    this.#site = site;
    this.#store = store;
    this.#rates = rates;
  }

  view(): CompanionStatus['pairing'] {
    this.#expire();
    if (this.#unconfirmed) return { name: this.#unconfirmed.device.name, code: this.#unconfirmed.code };
    return this.#link && { link: this.#urlOf(this.#link) };
  }

  /** Ends the pairing before it. */
  newLink(): string {
    this.cancel();
    this.#link = { secret: newSecret(), madeAt: now(), attempts: [] };
    return this.#urlOf(this.#link);
  }

  cancel(): void {
    this.#link = undefined;
    this.#unconfirmed = undefined;
  }

  async begin(secret: string, wantedName: string): Promise<PublicKeyCredentialCreationOptionsJSON> {
    const link = this.#linkFor(secret);
    const name = unusedName(cleanName(wantedName), this.#store.read().devices);
    const options = await creationOptions(this.#site.origin, name);
    link.attempts = [...link.attempts, { challenge: options.challenge, name }].slice(-MOST_ATTEMPTS);
    return options;
  }

  async finish(secret: string, response: RegistrationResponseJSON): Promise<{ token: string; code?: string }> {
    const { attempts } = this.#linkFor(secret);
    let name: string | undefined;
    const passkey = await verifiedPasskey(this.#site.origin, response, (signed) => {
      name = attempts.find(({ challenge }) => challenge === signed)?.name;
      return name !== undefined;
    });
    // Another request may have used the link meanwhile. Nothing is awaited from here on.
    this.#linkFor(secret);
    if (!passkey || !name || this.#store.read().devices.some((other) => other.passkey.id === passkey.id))
      throw new PlainError('That passkey was not accepted. It needs a fingerprint, a face or a PIN. Try again.');
    const token = newSecret();
    const device: PairedDevice = {
      id: randomBytes(4).toString('hex'),
      name,
      origin: this.#site.origin,
      pairedAt: Date.now(),
      confirmed: false,
      passkey,
      tokenHashes: [hashOf(token)],
    };
    if (!this.#site.hasWindow) {
      this.#add(device);
      return { token };
    }
    const code = String(randomInt(1_000_000)).padStart(6, '0');
    this.#link = undefined;
    this.#unconfirmed = { device, code, madeAt: now() };
    return { token, code };
  }

  awaitsConfirmation(tokenHash: string): boolean {
    this.#expire();
    return this.#unconfirmed?.device.tokenHashes.includes(tokenHash) ?? false;
  }

  confirm(code: string): void {
    this.#expire();
    if (this.#unconfirmed?.code !== code) throw new PlainError('That pairing has ended. Start another.');
    this.#add({ ...this.#unconfirmed.device, confirmed: true });
  }

  #add(device: PairedDevice): void {
    this.#store.add(device);
    this.cancel();
  }

  #urlOf({ secret }: Link): string {
    return `${this.#site.origin}/#pair=${secret}`;
  }

  #linkFor(secret: string): Link {
    this.#expire();
    if (!this.#link || hashOf(secret) !== hashOf(this.#link.secret)) throw new Unpaired();
    this.#rates.count('link');
    return this.#link;
  }

  #expire(): void {
    const current = this.#link ?? this.#unconfirmed;
    if (current && !isFresh(current.madeAt)) this.cancel();
  }
}
