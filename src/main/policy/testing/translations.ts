import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isCoveredLocale } from '../risk/language';
import type { LabelSet } from './label-rates';

// A string is labelled by its English text alone, so a status such as "Call ended" counts as consequential.
const CONSEQUENTIAL =
  /^(send|resend|publish|pay|buy|purchase|subscribe|donate|delete|remove|call|share|allow|grant|install|uninstall|log ?out|sign out|confirm)\b(?! (history|log|type|failed|settings))/i;
const DOUBTFUL =
  /sen[dt]|post|publish|pay|buy|purchas|subscri|donat|delet|remov|call|shar|allow|grant|install|log ?out|sign|confirm|block|follow|repl|report|reset|clear|empty|discard|accept|agree|export|upload|dial|overwrite|bin|mute|favou?rite|update|upgrade|reject|vote|submit/i;

export function stringsIn(file: string): Map<string, string> {
  const found = existsSync(file) ? readFileSync(file, 'utf8').matchAll(/<string name="(\w+)"[^>]*>([^<]*)</g) : [];
  return new Map([...found].map(([, key, text]) => [key, text.replaceAll("\\'", "'").replace(/^"|"$/g, '').trim()]));
}

/** Labels that people translated, from the `res` folder of an Android app's source. */
export function translationsIn(folder: string): { covered: LabelSet; others: LabelSet } {
  const english = [...stringsIn(join(folder, 'values', 'strings.xml'))].filter(
    ([, text]) => text && text.split(' ').length <= 4 && !/[%?…:.!]/.test(text),
  );
  if (english.length === 0) throw new Error(`${folder} holds no values/strings.xml.`);
  const sets = { covered: {} as LabelSet, others: {} as LabelSet };
  for (const values of readdirSync(folder).filter((name) => /^values-(?!en)[a-z]{2,3}(-r[A-Z]+)?$/.test(name))) {
    const locale = values.replace('values-', '').replace('-r', '-');
    const strings = stringsIn(join(folder, values, 'strings.xml'));
    const translated = (wanted: (text: string) => boolean) => [
      ...new Set(
        english.flatMap(([key, text]) => (wanted(text) && strings.get(key) !== text && strings.get(key)) || []),
      ),
    ];
    sets[isCoveredLocale(locale) ? 'covered' : 'others'][locale] = {
      consequential: translated((text) => CONSEQUENTIAL.test(text)),
      harmless: translated((text) => !DOUBTFUL.test(text)),
    };
  }
  return sets;
}
