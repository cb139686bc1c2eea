import { createHash } from 'node:crypto';
import { type PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { PlainError } from '../../shared/errors';
import { signatureOf } from '../audit/chain/dsse';
import { canonical, FORMAT } from '../audit/chain/event';
import type { Signer } from '../audit/chain/signer';
import { BUNDLE_TYPE, LIMITS, PATHS, signatureText } from './bundle-format';

/** `body` is called only when the file's turn comes, so one file at a time is in memory. */
export interface BagFile {
  path: string;
  body(): Iterable<string | Buffer>;
  /** It compresses so well that a reader would take the bundle for a zip bomb. */
  repetitive?: boolean;
}

/** The SHA-256 and size of each file written so far. */
type Written = Map<string, { hash: string; bytes: number }>;

function manifestOf(files: BagFile[], written: Written): string[] {
  return files.map(({ path }) => `${written.get(path)?.hash}  ${path}\n`);
}

function tagFiles(payload: BagFile[], written: Written, signer: Signer, session: string): BagFile[] {
  const info = (): string[] => [
    'Bag-Software-Agent: Chaperone\n',
    `Bagging-Date: ${new Date().toISOString().slice(0, 10)}\n`,
    `External-Identifier: ${session}\n`,
    `Payload-Oxum: ${payload.reduce((sum, { path }) => sum + (written.get(path)?.bytes ?? 0), 0)}.${payload.length}\n`,
  ];
  const signature = (): string[] => {
    const manifests = [PATHS.manifest, PATHS.tagManifest].map((path) => [path, written.get(path)?.hash]);
    const statement = canonical({ v: FORMAT, manifests: Object.fromEntries(manifests) });
    return [signatureText(statement, signer.fingerprint, signatureOf(signer, BUNDLE_TYPE, statement))];
  };
  const listed: BagFile[] = [
    { path: PATHS.declaration, body: () => ['BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n'] },
    { path: PATHS.info, body: info },
    { path: PATHS.signer, body: () => [signer.publicKey.export({ type: 'spki', format: 'pem' })] },
    { path: PATHS.manifest, body: () => [manifestOf(payload, written).join('')] },
  ];
  return [
    ...listed,
    { path: PATHS.tagManifest, body: () => manifestOf(listed, written) },
    { path: PATHS.signature, body: signature },
  ];
}

/** Returns a signed bag as a stream of zip. `tick` is given the share done, and may throw to stop it. */
export function zippedBag(
  payload: BagFile[],
  signer: Signer,
  session: string,
  tick: (share: number) => void,
): { stream: AsyncIterable<Buffer>; files: number } {
  const written: Written = new Map();
  const files = [...payload, ...tagFiles(payload, written, signer, session)];
  const tooBig = new PlainError('This session is too big for one bundle. Leave out its pictures or its screen text.');
  if (files.length > LIMITS.files) throw tooBig;
  let total = 0;

  function* hashed({ path, body }: BagFile): Generator<Buffer> {
    const hash = createHash('sha256');
    let bytes = 0;
    for (const piece of body()) {
      tick(written.size / files.length);
      const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece;
      hash.update(chunk);
      bytes += chunk.length;
      yield chunk;
    }
    total += bytes;
    if (total > LIMITS.bytes || (path === PATHS.events && bytes > LIMITS.documentBytes)) throw tooBig;
    written.set(path, { hash: hash.digest('hex'), bytes });
  }

  /** Nothing starts until it is read, so that no error comes before there is someone to hear it. */
  async function* zipped(): AsyncGenerator<Buffer> {
    const zip = new ZipFile();
    const stream = zip.outputStream as PassThrough;
    const fail = (error: Error): void => void stream.destroy(error);
    zip.on('error', fail);
    for (const file of files) {
      // A log can repeat itself enough to look like a zip bomb. The others are compressed already.
      const compress = !file.repetitive && !/\.(jpg|mp4|log)$/.test(file.path);
      zip.addReadStreamLazy(file.path, { compress, mode: 0o100644 }, (give) => {
        give(null, Readable.from(hashed(file), { objectMode: false }).on('error', fail));
      });
    }
    zip.end();
    yield* stream;
  }

  return { stream: zipped(), files: files.length };
}
