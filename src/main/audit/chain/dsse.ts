import { type KeyObject, verify } from 'node:crypto';
import { z } from 'zod';
import type { Signer } from './signer';

export const envelopeSchema = z.object({
  payloadType: z.string(),
  payload: z.string(),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: z.string() })).max(16),
});

type Envelope = z.infer<typeof envelopeSchema>;

/** DSSE's pre-authentication encoding. With the type signed too, one kind of statement cannot pass for another. */
export function preAuthEncoding(type: string, body: string | Buffer): Buffer {
  return Buffer.concat([
    Buffer.from(`DSSEv1 ${Buffer.byteLength(type)} ${type} ${Buffer.byteLength(body)} `),
    Buffer.from(body),
  ]);
}

export function signatureOf(signer: Signer, type: string, body: string): string {
  return signer.sign(preAuthEncoding(type, body)).toString('base64');
}

export function signatureHolds(key: KeyObject, type: string, body: string | Buffer, signature: string): boolean {
  return verify(null, preAuthEncoding(type, body), key, Buffer.from(signature, 'base64'));
}

export function envelopeOf(payloadType: string, body: string, keyid: string, sig: string): Envelope {
  return { payloadType, payload: Buffer.from(body).toString('base64'), signatures: [{ keyid, sig }] };
}

/** The payload, if it is of this type and this key signed it. */
export function openEnvelope(envelope: Envelope, type: string, key: KeyObject): string | undefined {
  const body = Buffer.from(envelope.payload, 'base64');
  const signed = envelope.signatures.some(({ sig }) => signatureHolds(key, type, body, sig));
  return signed && envelope.payloadType === type ? body.toString() : undefined;
}
