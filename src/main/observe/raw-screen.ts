import { isDeepStrictEqual } from 'node:util';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { centreOf, type Rect } from '../../shared/geometry';
import type { Picture } from '../devices/device';
import type { Element, Screen } from '../screen/model';
import { type Allowances, compareScreens, type Difference, type Reading, type Scope } from '../screen/query/compare';
import { trueWordings, type Wording } from '../screen/query/nodes';
import type { Pixels } from '../screen/query/pixels';
import { bottomOf } from '../screen/rects';
import type { UiTree } from '../screen/tree';
import { isFormatted } from './formatting';
import { matchWordings, type WordingTest } from './wording-test';

export interface ReadBack {
  /** The refs of the fields that hold the text: one, or the boxes of a code. */
  fields: string[];
  /** Whether the field also holds what it held before. */
  appended: boolean;
}

/** A screen with its private values still in. It answers questions about them, and gives none of them out. */
export class RawScreen {
  readonly #elements: Element[];
  readonly #reading: Reading;
  readonly #picture: Picture | undefined;
  #wordings: Wording[] | undefined;

  /** A difference is found in `tree`, and worded from `masked`. */
  constructor(
    { elements }: Screen,
    tree: UiTree | undefined,
    masked: Screen,
    picture?: Picture,
    at = performance.now(),
  ) {
    this.#elements = elements;
    this.#reading = { screen: masked, tree, pictured: elements.filter(({ pictured }) => pictured), at };
    this.#picture = picture?.black ? undefined : picture;
  }

  differenceFrom(
    before: RawScreen,
    scope: Scope,
    { between, ...rest }: Omit<Allowances, 'between'> & { between?: RawScreen } = {},
  ): Difference | undefined {
    return compareScreens(before.#reading, this.#reading, scope, {
      between: between ? between.#reading : undefined,
      ...rest,
    });
  }

  /** As `differenceFrom`, and the pixels of a target have to be the same too. It may have moved between the two. */
  async differenceAt(
    before: RawScreen,
    scope: Scope,
    places: { before: Rect; now: Rect },
    between?: RawScreen,
  ): Promise<Difference | undefined> {
    const difference = this.differenceFrom(before, scope, { between, picture: { place: places.before } });
    const isUntouched = isDeepStrictEqual([before.#picture?.jpeg, places.before], [this.#picture?.jpeg, places.now]);
    if (difference || isUntouched) return difference;
    const pixels = { before: await before.#pixelsIn(places.before), now: await this.#pixelsIn(places.now) };
    return this.differenceFrom(before, 'app', { picture: { pixels } });
  }

  /** Whether each of the observation's nodes passes. An agent that chose the test could spell out a secret with it. */
  nodesPassing(test: WordingTest): boolean[] {
    const { tree, screen, pictured = [] } = this.#reading;
    this.#wordings ??= trueWordings(tree, screen, pictured);
    return matchWordings(test, this.#wordings);
  }

  /** How many UTF-16 units a field holds, as phones count them. Absent if it is not on the screen. */
  lengthOf(field: Element): number | undefined {
    const found = this.#find(field);
    return found && (found.value ?? '').length;
  }

  /** Nothing, unless the field holds `typed`. `before` is the screen ahead of the typing, and of any clearing. */
  readBack(field: Element, typed: string, before: RawScreen, cleared: boolean): ReadBack | undefined {
    const { value = '', password = false } = this.#find(field) ?? {};
    const old = before.#find(field)?.value ?? '';
    const fields = [field.ref];
    if (typed === '') return isEmptied(old, value, password) ? { fields, appended: false } : undefined;

    const reads = (wanted: string, shown: string): boolean =>
      password
        ? shown.length === wanted.length
        : shown === wanted || isFormatted(wanted, shown, this.#reading.screen.state.locale);
    if (!cleared && value === old) return undefined;
    if (!cleared && old !== '' && (reads(old + typed, value) || isInserted(typed, old, value)))
      return { fields, appended: true };
    // An empty field may have passed its placeholder off as its text.
    if (reads(typed, value)) return { fields, appended: false };

    let spread = value;
    for (const box of this.#boxesAfter(field)) {
      if (!box.value || (!cleared && before.#find(box)?.value)) break;
      spread += box.value;
      fields.push(box.ref);
      if (reads(typed, spread)) return { fields, appended: false };
    }
    return undefined;
  }

  async #pixelsIn(place: Rect): Promise<Pixels | undefined> {
    if (!this.#picture) return undefined;
    const image = await loadImage(this.#picture.jpeg);
    const scale = image.width / this.#reading.screen.state.size.width;
    const [width, height] = [Math.ceil(place.width * scale), Math.ceil(place.height * scale)];
    const pen = createCanvas(width, height).getContext('2d');
    pen.drawImage(image, -Math.round(place.x * scale), -Math.round(place.y * scale));
    return { width, height, data: pen.getImageData(0, 0, width, height).data };
  }

  /** The fields that follow one on its line, over which an app may spread a code. */
  #boxesAfter(field: Element): Element[] {
    const { bounds } = this.#find(field) ?? field;
    const middle = centreOf(bounds).y;
    return this.#elements
      .filter(
        ({ role, bounds: box }) => role === 'field' && box.x > bounds.x && box.y <= middle && middle < bottomOf(box),
      )
      .sort((a, b) => a.bounds.x - b.bounds.x);
  }

  #find({ ref }: Element): Element | undefined {
    return this.#elements.find((element) => element.ref === ref);
  }
}

function isInserted(typed: string, old: string, value: string): boolean {
  for (let at = value.indexOf(typed); at !== -1 && at <= old.length; at = value.indexOf(typed, at + 1)) {
    if (value.slice(0, at) + value.slice(at + typed.length) === old) return true;
  }
  return false;
}

/** An emptied field may show a placeholder, or "$0.00". What is left of its old text is neither. */
function isEmptied(old: string, value: string, password: boolean): boolean {
  if (password) return value === '' || value !== old;
  return !/[^\s\p{P}\p{Sc}0]/u.test(value) || !old.includes(value);
}
