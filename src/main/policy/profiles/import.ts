import type { App } from '../../../shared/device';
import type { ImportedProfile } from '../../../shared/profile';
import { checkDocument } from '../../system/check-document';
import { DocumentError, quote, readJsonDocument } from '../../system/json-document';
import { androidAgentSchema, fromAndroidAgent } from './import/android-agent';
import { fromMirroir, mirroirSchema } from './import/mirroir';
import { parseProfile } from './parse-profile';

/** Reads a profile, or converts another tool's policy. `apps`, from the phone, turns app names into ids. */
export function importProfile(text: string, file: string, apps: App[] = []): ImportedProfile {
  const document = readJsonDocument(text, file, 'profile');
  const keys = Object.keys(document.value ?? {});
  const isIn = (schema: { shape: object }): boolean => keys.some((key) => Object.hasOwn(schema.shape, key));
  if (keys.includes('version') || keys.includes('defaults')) {
    return { from: 'chaperone', profile: parseProfile(text, file), notCarried: [] };
  }
  const schema = [mirroirSchema, androidAgentSchema].find(isIn);
  if (!schema) {
    throw new DocumentError(`${file} is not a profile, a mirroir permissions.json or an android-agent-mcp config.`);
  }
  const { from, profile, notCarried } =
    schema === mirroirSchema
      ? fromMirroir(checkDocument(mirroirSchema, document, file), apps)
      : fromAndroidAgent(checkDocument(androidAgentSchema, document, file));
  const others = keys.filter((key) => !Object.hasOwn(schema.shape, key));
  return {
    from,
    profile: parseProfile(JSON.stringify(profile), `The profile made from ${file}`),
    notCarried: [...notCarried, ...others.map((key) => `${quote(key)} has no counterpart in a profile.`)],
  };
}
