import {
  type AuthenticationResponseJSON,
  generateAuthenticationOptions,
  generateRegistrationOptions,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  type RegistrationResponseJSON,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
} from '@simplewebauthn/server';
import { decodeAttestationObject } from '@simplewebauthn/server/helpers';
import type { PairedDevice } from './store';

/** EdDSA, ES256 and RS256. */
const ALGORITHMS = [-8, -7, -257];

const rpIdOf = (origin: string): string => new URL(origin).hostname;
const bytesOf = (base64url: string): Uint8Array<ArrayBuffer> => new Uint8Array(Buffer.from(base64url, 'base64url'));

export function creationOptions(origin: string, name: string): Promise<PublicKeyCredentialCreationOptionsJSON> {
  return generateRegistrationOptions({
    rpName: 'Chaperone',
    rpID: rpIdOf(origin),
    userName: name,
    userDisplayName: name,
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    supportedAlgorithmIDs: ALGORITHMS,
  });
}

/** Gives nothing unless it was made at `origin`, with user verification, for a challenge that `accepts` takes. */
export async function verifiedPasskey(
  origin: string,
  response: RegistrationResponseJSON,
  accepts: (challenge: string) => boolean,
): Promise<PairedDevice['passkey'] | undefined> {
  try {
    // No attestation is asked for, and checking a certificate would fetch whatever revocation list it names.
    const statement = decodeAttestationObject(bytesOf(response.response.attestationObject));
    if (!['none', 'packed'].includes(statement.get('fmt')) || statement.get('attStmt').get('x5c')) return undefined;
    const { registrationInfo } = await verifyRegistrationResponse({
      response,
      expectedChallenge: accepts,
      expectedOrigin: origin,
      expectedRPID: rpIdOf(origin),
      requireUserVerification: true,
      supportedAlgorithmIDs: ALGORITHMS,
    });
    if (!registrationInfo) return undefined;
    const { id, publicKey, counter } = registrationInfo.credential;
    return { id, publicKey: Buffer.from(publicKey).toString('base64url'), counter };
  } catch {
    return undefined;
  }
}

/** With no `device`, the browser offers whichever passkeys it has, and is told of none. */
export function signingOptions(
  origin: string,
  challenge: Uint8Array,
  device?: PairedDevice,
): Promise<PublicKeyCredentialRequestOptionsJSON> {
  return generateAuthenticationOptions({
    rpID: rpIdOf(origin),
    challenge: new Uint8Array(challenge),
    allowCredentials: device && [{ id: device.passkey.id }],
    userVerification: 'required',
  });
}

/** The passkey's new counter, if `device` signed with user verification a challenge that `accepts` takes. */
export async function verifiedCounter(
  { origin, passkey }: PairedDevice,
  response: AuthenticationResponseJSON,
  accepts: (challenge: string) => boolean,
): Promise<number | undefined> {
  if (response.id !== passkey.id) return undefined;
  const result = await verifyAuthenticationResponse({
    response,
    expectedChallenge: accepts,
    expectedOrigin: origin,
    expectedRPID: rpIdOf(origin),
    requireUserVerification: true,
    credential: { ...passkey, publicKey: bytesOf(passkey.publicKey) },
  }).catch(() => undefined);
  return result?.verified ? result.authenticationInfo.newCounter : undefined;
}
