import { z } from 'zod';
import { PlainError } from '../../shared/errors';
import { type BundleFacts, cleaningSchema, entryIdSchema, sessionIdSchema } from '../../shared/timeline';
import { envelopeOf, envelopeSchema } from '../audit/chain/dsse';
import { digestSchema, FORMAT, type Link, type Part, SALT_LENGTH, timeSchema } from '../audit/chain/event';
import { entryId } from '../audit/entry';
import { EXTENSIONS, type NamedFile } from '../audit/files';

/** Its message is a clause that names what is wrong with a bundle. */
export class BundleError extends PlainError {}

export const BUNDLE_TYPE = 'application/vnd.chaperone.bundle+json';

export const PATHS = {
  declaration: 'bagit.txt',
  info: 'bag-info.txt',
  manifest: 'manifest-sha256.txt',
  tagManifest: 'tagmanifest-sha256.txt',
  signer: 'signer.pem',
  signature: 'signature.dsse.json',
  description: 'data/bundle.json',
  events: 'data/events.jsonl',
  report: 'data/report.html',
} as const;

export const LIMITS = {
  files: 200_000,
  bytes: 16e9,
  /** For a file that is read whole: any but a recording, a log and the report. */
  documentBytes: 500e6,
  /** An archive may unpack to `freeBytes`, plus `ratio` times its own size. */
  freeBytes: 100e6,
  ratio: 100,
};

/** Relative to `data/`. */
export function payloadPath({ kind, hash }: NamedFile): string {
  return `${kind}s/${hash}.${EXTENSIONS[kind]}`;
}

export function profilePath(seq: number, cleaned: boolean): string {
  return `data/${seq === 1 ? 'profile' : `profiles/${seq}`}${cleaned ? '.cleaned' : ''}.json`;
}

export function treePath(seq: number, cleaned = false): string {
  return `data/trees/${seq}${cleaned ? '.cleaned' : ''}.txt`;
}

/** What the bundle's signature covers. */
export const statementSchema = z.object({
  v: z.int(),
  manifests: z.object({ [PATHS.manifest]: digestSchema, [PATHS.tagManifest]: digestSchema }),
});

export function signatureText(statement: string, fingerprint: string, signature: string): string {
  return `${JSON.stringify(envelopeOf(BUNDLE_TYPE, statement, fingerprint, signature), null, 2)}\n`;
}

export const descriptionSchema = z.object({
  v: z.literal(FORMAT),
  session: sessionIdSchema,
  exportedAt: timeSchema,
  /** The session was still running, so its chain may have gone on. */
  live: z.boolean(),
  checkpoint: envelopeSchema,
  withheld: z.object({
    pictures: z.boolean(),
    screenText: z.boolean(),
    steps: z.array(entryIdSchema),
    /** Events that lose their picture and screen text because a withheld step shows the same screen, or to cleaning. */
    sameScreen: z.array(z.int()),
  }),
  /** `steps` are those of `withheld.steps` that only cleaning put there. */
  cleaning: cleaningSchema.extend({ steps: z.array(entryIdSchema) }).optional(),
});

export type Description = z.infer<typeof descriptionSchema>;

export function omissionFacts({ withheld, cleaning }: Description): Pick<BundleFacts, 'withheld' | 'cleaning'> {
  const { pictures, screenText, steps } = withheld;
  const cleaned = new Set(cleaning?.steps);
  return {
    withheld: { pictures, screenText, steps: steps.filter((id) => !cleaned.has(id)) },
    cleaning: cleaning && cleaningSchema.parse(cleaning),
  };
}

const salt = z.string().length(SALT_LENGTH);

/** One line of `events.jsonl`. The screen's text is in the file that `treePath` names. */
export const lineSchema = z.object({
  link: z.record(z.string(), z.unknown()),
  hash: digestSchema,
  content: z.record(z.string(), z.unknown()).optional(),
  salts: z.object({ content: salt.optional(), screen: salt.optional() }),
  /** Copies that stand in for withheld parts. Only the bundle's signature covers them. */
  cleaned: z
    .object({ content: z.record(z.string(), z.unknown()).optional(), screen: z.literal(true).optional() })
    .optional(),
});

/** What a bundle says it leaves out. Export and verification both ask here, so they cannot disagree. */
export class Omissions {
  readonly #steps: Set<string>;
  readonly #sameScreen: Set<number>;

  constructor(readonly withheld: Description['withheld']) {
    this.#steps = new Set(withheld.steps);
    this.#sameScreen = new Set(withheld.sameScreen);
  }

  part({ chain, seq, step }: Pick<Link, 'chain' | 'seq'> & { step?: number | null }, part: Part): boolean {
    if (part === 'serial' || this.#steps.has(entryId(chain, step ?? seq))) return true;
    return part === 'screen' && (this.withheld.screenText || this.#sameScreen.has(seq));
  }

  file(seq: number, { kind }: NamedFile): boolean {
    return (kind !== 'log' && this.withheld.pictures) || (kind === 'picture' && this.#sameScreen.has(seq));
  }
}
