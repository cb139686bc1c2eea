import type { Observation } from '../../observe/observer';
import { byPosition, deepest, type ShownNode, shortId } from '../../screen/query/nodes';
import type { Selector } from '../format/commands';
import { matcherFor } from '../format/pattern';

const TRAITS = ['enabled', 'checked', 'focused', 'selected'] as const;

export type Finder = (observation: Observation) => ShownNode | undefined;

/** Picks the node that Maestro would: among the deepest matches, the one at `index`, or else the first that is clickable. */
export function finderFor(selector: Selector): Finder {
  const { text, id, index } = selector;
  const isText = text === undefined ? undefined : matcherFor(text);
  const isId = id === undefined ? undefined : matcherFor(id);
  const matches = (node: ShownNode): boolean =>
    TRAITS.every((trait) => selector[trait] === undefined || selector[trait] === (node[trait] ?? false)) &&
    (!isId || isId(shortId(node.id)) || isId(node.id)) &&
    (!isText || node.texts.some(isText));
  return ({ nodes }) => {
    const found = deepest(nodes(), matches);
    const picked = index === undefined ? found : [byPosition(found).at(index)].flatMap((node) => node ?? []);
    // A row under a bar counts for the index, but a scroll has to go on until it shows.
    const showing = picked.filter(({ element }) => element?.obscured !== 'under bar');
    return showing.find(({ clickable }) => clickable) ?? showing[0];
  };
}
