import ar from '../../../../resources/words/ar.json';
import bg from '../../../../resources/words/bg.json';
import ca from '../../../../resources/words/ca.json';
import cs from '../../../../resources/words/cs.json';
import da from '../../../../resources/words/da.json';
import de from '../../../../resources/words/de.json';
import el from '../../../../resources/words/el.json';
import en from '../../../../resources/words/en.json';
import es from '../../../../resources/words/es.json';
import fa from '../../../../resources/words/fa.json';
import fi from '../../../../resources/words/fi.json';
import fr from '../../../../resources/words/fr.json';
import he from '../../../../resources/words/he.json';
import hi from '../../../../resources/words/hi.json';
import hu from '../../../../resources/words/hu.json';
import id from '../../../../resources/words/id.json';
import it from '../../../../resources/words/it.json';
import ja from '../../../../resources/words/ja.json';
import ko from '../../../../resources/words/ko.json';
import nb from '../../../../resources/words/nb.json';
import nl from '../../../../resources/words/nl.json';
import pl from '../../../../resources/words/pl.json';
import pt from '../../../../resources/words/pt.json';
import ro from '../../../../resources/words/ro.json';
import ru from '../../../../resources/words/ru.json';
import sk from '../../../../resources/words/sk.json';
import sv from '../../../../resources/words/sv.json';
import th from '../../../../resources/words/th.json';
import tr from '../../../../resources/words/tr.json';
import uk from '../../../../resources/words/uk.json';
import vi from '../../../../resources/words/vi.json';
import zh from '../../../../resources/words/zh.json';
import { Phrases } from './phrases';

/**
 * Every language has the same lists as English:
 * - `risky`: what a control does, by kind. `harmless`: phrases to ignore, such as "call history".
 * - `stakes`: more words that make a dialog risky, such as "permanently". `proceed`, `dismiss`: OK and Cancel.
 * - `talk`: signs that a row is somebody's message. `unnamed`: labels that say nothing, such as "button".
 * - `search`, `secret`, `slide`: search fields, password fields, and sliders that confirm.
 * - `settings`: the titles of the protected settings.
 */
export const LANGUAGES: (typeof en)[] = [
  en,
  es,
  pt,
  fr,
  de,
  it,
  ru,
  tr,
  ar,
  hi,
  id,
  zh,
  ja,
  ko,
  vi,
  th,
  uk,
  fa,
  sv,
  cs,
  he,
  nl,
  pl,
  ro,
  el,
  hu,
  fi,
  da,
  nb,
  bg,
  sk,
  ca,
];

export type Risk = keyof typeof en.risky;
export type Setting = keyof typeof en.settings;

type ListName = Exclude<keyof typeof en, 'language' | 'codes' | 'letters' | 'risky' | 'settings'>;

function merged(name: ListName): Phrases {
  return Phrases.of(...LANGUAGES.flatMap((language) => language[name]));
}

function tagged<T extends string>(groups: Record<T, string[]>[]): Phrases<T> {
  const lists = groups.flatMap((group) => Object.entries(group) as [T, string[]][]);
  return new Phrases(lists.flatMap(([tag, lines]) => lines.map((line): [string, T] => [line, tag])));
}

/** The lists of all languages at once: a screen often shows several, whatever its locale. */
export const VOCABULARY = {
  risky: tagged<Risk>(LANGUAGES.map((language) => language.risky)),
  settings: tagged<Setting>(LANGUAGES.map((language) => language.settings)),
  harmless: merged('harmless'),
  stakes: merged('stakes'),
  proceed: merged('proceed'),
  dismiss: merged('dismiss'),
  talk: merged('talk'),
  search: merged('search'),
  slide: merged('slide'),
  secret: merged('secret'),
  unnamed: merged('unnamed'),
};
