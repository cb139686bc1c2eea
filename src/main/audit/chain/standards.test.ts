import { createPublicKey, generateKeyPairSync, verify } from 'node:crypto';
import { expect, test } from 'vitest';
import { envelopeOf, openEnvelope, preAuthEncoding, signatureOf } from './dsse';
import { canonical } from './event';
import { Signer } from './signer';

test('canonical JSON gives the example of RFC 8785, section 3.2.2', () => {
  const input = String.raw`{
    "numbers": [333333333.33333329, 1E30, 4.50, 2e-3, 0.000000000000000000000000001],
    "string": "\u20ac$\u000F\u000aA'\u0042\u0022\u005c\\\"\/",
    "literals": [null, true, false]
  }`;
  expect(canonical(JSON.parse(input))).toBe(
    String.raw`{"literals":[null,true,false],"numbers":[333333333.3333333,1e+30,4.5,0.002,1e-27],"string":"€$\u000f\nA'B\"\\\\\"/"}`,
  );
});

test('canonical JSON sorts keys as RFC 8785, section 3.2.3 does', () => {
  const sorted = ['\r', '1', '\u0080', '\u00f6', '\u20ac', '\ud83d\ude00', '\ufb33'];
  const object = Object.fromEntries([4, 0, 6, 1, 5, 2, 3].map((place) => [sorted[place], place]));
  expect(canonical(object)).toBe(`{${sorted.map((key, place) => `${JSON.stringify(key)}:${place}`)}}`);
});

test('DSSE agrees with the test vector of its protocol 1.0.0', () => {
  const type = 'http://example.com/HelloWorld';
  const coordinate = (number) => Buffer.from(number.toString(16).padStart(64, '0'), 'hex').toString('base64url');
  const x = coordinate(46950820868899156662930047687818585632848591499744589407958293238635476079160n);
  const y = coordinate(5640078356564379163099075877009565129882514886557779369047442380624545832820n);
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const sig = 'A3JqsQGtVsJ2O2xqrI5IcnXip5GToJ3F+FnZ+O88SjtR6rDAajabZKciJTfUiHqJPcIAriEGAHTVeCUjW2JIZA==';
  const envelope = { payload: 'aGVsbG8gd29ybGQ=', payloadType: type, signatures: [{ sig }] };

  expect(preAuthEncoding(type, 'hello world').toString()).toBe(`DSSEv1 29 ${type} 11 hello world`);
  const published = { key, dsaEncoding: 'ieee-p1363' };
  expect(verify('sha256', preAuthEncoding(type, 'hello world'), published, Buffer.from(sig, 'base64'))).toBe(true);
  expect(envelopeOf(type, 'hello world', undefined, sig)).toEqual(envelope);
});

test('an envelope opens only with its own payload, type and key', () => {
  const [signer, other] = [1, 2].map(() => new Signer(generateKeyPairSync('ed25519').privateKey));
  const envelope = envelopeOf('a/b', 'héllo', signer.fingerprint, signatureOf(signer, 'a/b', 'héllo'));
  expect(openEnvelope(envelope, 'a/b', signer.publicKey)).toBe('héllo');
  expect(openEnvelope(envelope, 'a/b', other.publicKey)).toBeUndefined();
  expect(openEnvelope({ ...envelope, payload: btoa('hello') }, 'a/b', signer.publicKey)).toBeUndefined();
  expect(openEnvelope({ ...envelope, payloadType: 'a/c' }, 'a/c', signer.publicKey)).toBeUndefined();
});
