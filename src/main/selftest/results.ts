import { join } from 'node:path';
import { z } from 'zod';
import { JOBS } from '../../shared/device';
import { readJsonFile, writeJsonFile } from '../system/json-file';

const resultSchema = z.object({
  hardwareId: z.string(),
  /** As it was listed then, since the window knows a phone only by that until it is opened. */
  deviceId: z.string(),
  ok: z.boolean(),
  avoided: z.array(z.object({ job: z.enum(JOBS), name: z.string(), fast: z.boolean() })),
});
const fileSchema = z.object({ version: z.literal(1), phones: z.array(resultSchema) });

export type SelfTestResult = z.infer<typeof resultSchema>;

/** How each phone's last self-test ended. */
export class SelfTestResults {
  readonly #path: string;

  constructor(home: string) {
    this.#path = join(home, 'selftests.json');
  }

  list(): SelfTestResult[] {
    return readJsonFile(this.#path, fileSchema)?.phones ?? [];
  }

  avoidedOn(hardwareId: string): SelfTestResult['avoided'] {
    return this.list().find((phone) => phone.hardwareId === hardwareId)?.avoided ?? [];
  }

  save(result: SelfTestResult): void {
    const others = this.list().filter(({ hardwareId }) => hardwareId !== result.hardwareId);
    writeJsonFile(this.#path, fileSchema.parse({ version: 1, phones: [...others, result] }));
  }
}
