import { browserSupportsWebAuthn } from '@simplewebauthn/browser';
import { messageOf } from '../../shared/errors';

export const NO_PASSKEYS =
  'This browser cannot use passkeys. Open this page in Safari or Chrome, not inside another app.';

/** Browsers give one error for a prompt that was cancelled, timed out or did not recognise the person. */
const NOT_GIVEN = ['NotAllowedError', 'AbortError'];

/** Words a passkey prompt's failure. `outcome` says what did not happen. */
export async function withPasskey<Result>(prompt: Promise<Result>, outcome: string): Promise<Result> {
  try {
    return await prompt;
  } catch (cause) {
    if (!browserSupportsWebAuthn()) throw new Error(NO_PASSKEYS, { cause });
    const wasNotGiven = cause instanceof Error && NOT_GIVEN.includes(cause.name);
    const why = wasNotGiven
      ? 'The passkey prompt was cancelled, or could not check that it is you.'
      : `The passkey did not work: ${messageOf(cause)}`;
    throw new Error(`${outcome} ${why}`, { cause });
  }
}
