import { createPrivateKey } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { keyPath } from '../../audit/chain/signer';

const PKCS8_ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** The fixtures are signed with a key whose seed is 32 ones, so that the repository holds no key file. */
export function writeFixtureKey(home) {
  const key = Buffer.concat([PKCS8_ED25519_PREFIX, Buffer.alloc(32, 1)]);
  writeFileSync(
    keyPath(home),
    createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ type: 'pkcs8', format: 'pem' }),
  );
}
