import { join } from 'node:path';
import { z } from 'zod';
import { type AppChoice, appChoiceSchema } from '../../shared/app-access';
import { readJsonFile, writeJsonFile } from '../system/json-file';

const phoneSchema = z.object({
  hardwareId: z.string(),
  model: z.string(),
  apps: z.array(z.object({ id: z.string(), name: z.string(), choice: appChoiceSchema.optional() })),
});
const fileSchema = z.object({ version: z.literal(1), phones: z.array(phoneSchema) });

type Phone = z.infer<typeof phoneSchema>;

function phonesIn(home: string): Phone[] {
  return readJsonFile(join(home, 'apps.json'), fileSchema)?.phones ?? [];
}

/** The apps that the person has allowed or blocked, for each phone. */
export class AppChoices {
  readonly #home: string;
  readonly #usualHome: string;

  /** What is blocked in `usualHome` counts too, so that setting CHAPERONE_HOME cannot get round a block. */
  constructor(home: string, usualHome: string) {
    this.#home = home;
    this.#usualHome = usualHome;
  }

  list(): Phone[] {
    return phonesIn(this.#home);
  }

  on(hardwareId: string): Map<string, AppChoice | undefined> {
    const appsIn = (home: string): Phone['apps'] =>
      phonesIn(home).find((phone) => phone.hardwareId === hardwareId)?.apps ?? [];
    const blocked = appsIn(this.#usualHome).filter(({ choice }) => choice === 'blocked');
    return new Map([...appsIn(this.#home), ...blocked].map(({ id, choice }) => [id, choice]));
  }

  /** With no choice, the app is undecided again. A model or a name that is left out stays as it was. */
  set(
    { hardwareId, model }: { hardwareId: string; model?: string },
    { id, name }: { id: string; name?: string },
    choice: AppChoice | undefined,
  ): void {
    const phones = this.list();
    const known = phones.find((phone) => phone.hardwareId === hardwareId);
    const apps = known?.apps ?? [];
    const app = { id, name: name ?? apps.find((each) => each.id === id)?.name ?? id, choice };
    const phone = {
      hardwareId,
      model: model ?? known?.model ?? hardwareId,
      apps: [...apps.filter((each) => each.id !== id), app],
    };
    const updated = known ? phones.map((each) => (each === known ? phone : each)) : [...phones, phone];
    writeJsonFile(join(this.#home, 'apps.json'), { version: 1, phones: updated });
  }
}
