import { z } from 'zod';
import { DocumentError } from '../../system/json-document';
import { readYaml } from '../format/yaml-file';
import { readFlowText } from '../load';

/** The keys of Maestro's config.yaml that are for its cloud or its own driver. */
const OTHER_KEYS = ['baselineBranch', 'notifications', 'disableRetries', 'platform', 'testOutputDir'];

/** A key with nothing after it counts as left out. */
const optional = <T extends z.ZodType>(schema: T) => z.preprocess((value) => value || undefined, schema.optional());
const texts = optional(
  z.union([z.string().transform((text) => [text]), z.array(z.string())], 'must be a text or a list of texts'),
);

const configSchema = z.object(
  {
    flows: texts.refine(
      (globs) => globs?.some((glob) => !glob.startsWith('!')) ?? true,
      'selects nothing. Add a pattern with no ! before it, such as "*"',
    ),
    includeTags: texts,
    excludeTags: texts,
    executionOrder: optional(
      z.object(
        { flowsOrder: texts, continueOnFailure: optional(z.stringbool('must be true or false')) },
        'must be a map of keys',
      ),
    ),
  },
  'must be a map of keys',
);

/** What Maestro's config.yaml says about which flows run. Other keys are ignored, as they are there. */
export type SuiteConfig = z.infer<typeof configSchema>;

export function readConfig(file: string): SuiteConfig {
  const [document, extra] = readYaml(readFlowText(file), file).filter(({ value }) => value);
  if (!document) return {};
  if (extra) throw new DocumentError(`${file}, line ${extra.lineOf([])}: a config has one part, with no --- in it.`);
  const { data, error } = configSchema.safeParse(document.value);
  if (data) return data;
  const problems = error.issues.map(
    ({ path, message }) =>
      `${file}, line ${document.lineOf(path)}: ${z.core.toDotPath(path) || 'a config'} ${message}.`,
  );
  throw new DocumentError(problems.join('\n'));
}

/** Teams keep configs under other names beside their flows, such as ci.yaml. */
export function looksLikeConfig(file: string): boolean {
  try {
    const text = readFlowText(file);
    // This spares a large suite from being parsed twice.
    if (/^appId:/m.test(text)) return false;
    const [document, extra] = readYaml(text, file).filter(({ value }) => value);
    const isKnown = (key: string): boolean => Object.hasOwn(configSchema.shape, key) || OTHER_KEYS.includes(key);
    return document !== undefined && !extra && Object.keys(document.value as object).every(isKnown);
  } catch {
    return false;
  }
}
