import { join } from 'node:path';
import { z } from 'zod';
import { PlainError } from '../../../shared/errors';
import { upstreamTermsSchema } from '../../../shared/upstream';
import { ensurePrivateFolder } from '../../paths';
import { readJsonFile, writeJsonFile } from '../../system/json-file';
import { digestOf } from '../../system/sha256';
import { mapSchema, type UpstreamMap } from './map';
import { loadMap } from './maps';
import { toolSchema } from './tools';

const upstreamSchema = upstreamTermsSchema.extend({
  /** The person's own map as it was when added, so that editing its file changes nothing unseen. */
  ownMap: mapSchema.optional(),
  addedIn: z.enum(['window', 'terminal']),
  accepted: z.array(toolSchema),
  /** Whether the server has since offered other tools. */
  changed: z.boolean(),
});

const fileSchema = z.object({ version: z.literal(1), upstreams: z.array(upstreamSchema) });

export type Upstream = z.infer<typeof upstreamSchema>;

export function mapOf({ ownMap, map }: Upstream): UpstreamMap {
  return ownMap ?? loadMap(map);
}

/** A hash of all that decides which phone is reached, so another server of the same name inherits no key or trust. */
export function identityOf({ name, map, ownMap, command, device, environment, keyVariable }: Upstream): string {
  return `upstream:${digestOf({ name, map: ownMap ?? map, command, device, environment, keyVariable }).slice(0, 32)}`;
}

export class UpstreamStore {
  readonly #home: string;
  readonly #path: string;

  constructor(home: string) {
    this.#home = home;
    this.#path = join(home, 'upstreams.json');
  }

  list(): Upstream[] {
    return readJsonFile(this.#path, fileSchema)?.upstreams ?? [];
  }

  get(name: string): Upstream {
    const upstream = this.list().find((each) => each.name === name);
    if (!upstream) throw new PlainError(`There is no upstream server ${name}. "chaperone devices" lists them.`);
    return upstream;
  }

  put(upstream: Upstream): void {
    const others = this.list().filter(({ name }) => name !== upstream.name);
    this.#write([...others, upstream].sort((a, b) => a.name.localeCompare(b.name)));
  }

  remove(name: string): void {
    this.#write(this.list().filter((each) => each.name !== name));
  }

  #write(upstreams: Upstream[]): void {
    ensurePrivateFolder(this.#home);
    writeJsonFile(this.#path, { version: 1, upstreams });
  }
}
