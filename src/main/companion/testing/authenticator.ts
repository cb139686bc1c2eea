import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';

const [PRESENT, VERIFIED, HAS_KEY] = [0x01, 0x04, 0x40];

const sha256 = (data) => createHash('sha256').update(data).digest();
const encoded = (bytes) => Buffer.from(bytes).toString('base64url');

/** One ES256 passkey, with the browser's part. `faults` may give another `origin`, `rpId` or `counter`, or `verified: false`. */
export class Authenticator {
  id = randomBytes(16);
  counter = 0;
  keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  origin;

  constructor(origin) {
    this.origin = origin;
  }

  create({ challenge, rp }, faults = {}) {
    const { x, y } = this.keys.publicKey.export({ format: 'jwk' });
    const point = [x, y].map((part, index) => [-2 - index, Buffer.from(part, 'base64url')]);
    const key = isoCBOR.encode(new Map([[1, 2], [3, -7], [-1, 1], ...point]));
    const start = this.#data({ rpId: rp.id, ...faults }, HAS_KEY);
    const authData = Buffer.concat([start, Buffer.alloc(16), Buffer.of(0, this.id.length), this.id, key]);
    const attestation = new Map(Object.entries({ fmt: 'none', attStmt: new Map(), authData }));
    return this.#credential({
      clientDataJSON: encoded(this.#client('webauthn.create', challenge, faults)),
      attestationObject: encoded(isoCBOR.encode(attestation)),
    });
  }

  get({ challenge, rpId }, faults = {}) {
    const [data, client] = [this.#data({ rpId, ...faults }), this.#client('webauthn.get', challenge, faults)];
    return this.#credential({
      clientDataJSON: encoded(client),
      authenticatorData: encoded(data),
      signature: encoded(sign('sha256', Buffer.concat([data, sha256(client)]), this.keys.privateKey)),
    });
  }

  #data({ rpId, verified = true, counter = ++this.counter }, flags = 0) {
    const rest = Buffer.alloc(5, PRESENT | (verified ? VERIFIED : 0) | flags);
    rest.writeUInt32BE(counter, 1);
    return Buffer.concat([sha256(rpId), rest]);
  }

  #client(type, challenge, { origin = this.origin }) {
    return Buffer.from(JSON.stringify({ type, challenge, origin }));
  }

  #credential(response) {
    return { id: encoded(this.id), rawId: encoded(this.id), type: 'public-key', response, clientExtensionResults: {} };
  }
}
