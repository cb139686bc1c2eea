import ids from '../../../../resources/words/ids.json';
import { idWords } from '../text';
import { isRisky } from './label';
import { Phrases } from './phrases';
import type { Risk } from './vocabulary';

const RISKY = new Phrases(Object.entries(ids.risky).map(([risk, list]): [string, Risk] => [list, risk as Risk]));
const NAMES_CONTENT = Phrases.of(...ids.content);
const ROUTINE = Phrases.of(...ids.routine);
const SEARCH = Phrases.of(...ids.search);
const SLIDE = Phrases.of(...ids.slide);
const SECRET = Phrases.of(...ids.secret);
const ADDRESS = Phrases.of(...ids.address);
const WIDGET = /^(|button|btn|icon|iv|image|img|view|layout|container)$/;

/** What a control's id says that it does. `post_button` posts, while `post_title` only shows a post. */
export function idRisks(id: string): Risk[] {
  const words = idWords(id);
  return RISKY.findAll(words).flatMap(({ end, tag }) => (NAMES_CONTENT.has(words.slice(end, end + 1)) ? [] : tag));
}

/** Whether an id shows that an unlabelled control commits nothing. `close_account` and `menu_delete_item` do not. */
export function isRoutineId(id: string): boolean {
  const words = idWords(id);
  // Android names each action of a toolbar `menu_` and then what it does.
  const own = words.filter((word, at) => word !== 'menu' || WIDGET.test(words[at + 1] ?? ''));
  return ROUTINE.has(own) && !RISKY.has(words) && !isRisky(words.join(' '));
}

const LISTS = { search: SEARCH, slide: SLIDE, secret: SECRET, address: ADDRESS };

export function idSays(what: keyof typeof LISTS, id: string): boolean {
  return LISTS[what].has(idWords(id));
}
