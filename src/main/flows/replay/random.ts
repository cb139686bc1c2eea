import { randomInt } from 'node:crypto';
import type { Random } from '../format/commands';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const FIRST_NAMES = 'Ada Ben Carla Dev Elena Femi Grace Hugo Iris Jonas Kira Liam Maya Noor Omar Priya'.split(' ');
const LAST_NAMES = 'Adams Berg Costa Diaz Evans Fischer Gupta Hall Ito Jones Khan Lopez Meyer Novak Okafor'.split(' ');
const CITIES = 'Accra Bergen Cairo Denver Geneva Hanoi Kyoto Leeds Lima Lyon Mumbai Oslo Perth Porto Quito'.split(' ');
const COUNTRIES = 'Brazil Canada Chile Egypt France Ghana India Italy Japan Kenya Mexico Norway Peru Spain'.split(' ');
const COLOURS = 'black blue gold green indigo lime maroon olive orange pink purple red silver teal white'.split(' ');

const pick = (choices: string[]): string => choices[randomInt(choices.length)] ?? '';
const several = (length: number, next: () => string | number): string => Array.from({ length }, next).join('');

const MAKERS: Record<Random, (length: number) => string> = {
  text: (length) => several(length, () => pick(LETTERS)),
  number: (length) => `${randomInt(1, 10)}${several(length - 1, () => randomInt(10))}`,
  // Nobody receives mail at this domain.
  email: (length) => `${pick(FIRST_NAMES).toLowerCase()}.${MAKERS.text(length)}@example.com`,
  name: () => `${pick(FIRST_NAMES)} ${pick(LAST_NAMES)}`,
  city: () => pick(CITIES),
  country: () => pick(COUNTRIES),
  colour: () => pick(COLOURS),
};

export function randomText(what: Random, length: number): string {
  return MAKERS[what](length);
}
