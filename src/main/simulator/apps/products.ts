import type { IconName } from '../ui/icons';
import type { Fill } from '../ui/view';

export interface Product {
  name: string;
  detail: string;
  pence: number;
  icon: IconName;
  fill: Fill;
  ink: string;
}

const KINDS: [name: string, icon: IconName, pence: number, detail: string][] = [
  ['mug', 'mug', 1400, 'Stoneware, 350 ml'],
  ['desk lamp', 'lamp', 3900, 'Warm light, dimmable'],
  ['headphones', 'headphones', 7900, 'Wireless, 30 hours'],
  ['planter', 'plant', 1850, 'Glazed, with a saucer'],
  ['water bottle', 'bottle', 2200, 'Steel, keeps cold all day'],
  ['wall clock', 'clock', 2900, 'Silent sweep, 25 cm'],
  ['umbrella', 'umbrella', 2450, 'Folds small, windproof'],
];

const FINISHES: [name: string, fill: Fill, ink: string][] = [
  ['Coral', ['#ffe9df', '#ffcdb8'], '#d1491f'],
  ['Ocean', ['#e2efff', '#bcd7ff'], '#2457cf'],
  ['Sage', ['#e4f6ea', '#bfe6cd'], '#1c7a4d'],
  ['Plum', ['#f3e8ff', '#dcc5fa'], '#7037c4'],
  ['Honey', ['#fff5d9', '#ffe19a'], '#a56a00'],
];

/** Every kind in every finish, in an order that mixes both. */
export const PRODUCTS: Product[] = KINDS.flatMap(([kind, icon, pence, detail], kindIndex) =>
  FINISHES.map(([finish, fill, ink], finishIndex) => ({
    round: (finishIndex - kindIndex + KINDS.length * FINISHES.length) % FINISHES.length,
    product: { name: `${finish} ${kind}`, detail, pence, icon, fill, ink },
  })),
)
  .sort((a, b) => a.round - b.round)
  .map(({ product }) => product);

export function pounds(pence: number): string {
  return `£${(pence / 100).toFixed(2)}`;
}
