import { createPrivateKey, type KeyObject } from 'node:crypto';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { RecordError } from '../contract';

export const KEY_VARIABLE = 'CHAPERONE_SIGNING_KEY';

const PEM_BODY = /BEGIN PRIVATE KEY-+(.*?)-+END/s;

/** Moves the key to where this program's threads find it, and no child process, script or `--secret` does. */
export function takeKeyFromEnvironment(): void {
  setEnvironmentData(KEY_VARIABLE, process.env[KEY_VARIABLE]);
  delete process.env[KEY_VARIABLE];
}

/** CI systems escape a secret's line breaks or turn them into spaces, and some take only base64. No error quotes it. */
export function parseKey(given: string): KeyObject {
  const refuse = (problem: string): never => {
    throw new RecordError(
      `${KEY_VARIABLE} ${problem}. It takes an Ed25519 private key, as \`openssl genpkey -algorithm ed25519\` writes one.`,
    );
  };
  if (given.trim() === '') refuse('is empty, as when a CI job has no access to the secret');
  const text = given.replace(/\\+[rn]/g, '\n');
  const body = PEM_BODY.exec(text)?.[1] ?? PEM_BODY.exec(Buffer.from(text, 'base64').toString())?.[1] ?? text;
  let key: KeyObject;
  try {
    key = createPrivateKey({ key: Buffer.from(body, 'base64'), format: 'der', type: 'pkcs8' });
  } catch {
    return refuse('holds no private key in PKCS #8 form without a passphrase');
  }
  return key.asymmetricKeyType === 'ed25519' ? key : refuse(`holds a key of type ${key.asymmetricKeyType}`);
}

/** The key from the environment, which stands in for the home folder's. */
export function givenKey(): KeyObject | undefined {
  const given = getEnvironmentData(KEY_VARIABLE);
  return typeof given === 'string' ? parseKey(given) : undefined;
}
