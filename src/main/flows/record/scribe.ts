import type { Key } from '../../../shared/device';
import { areaOf, type Direction, directionOf, type Point } from '../../../shared/geometry';
import type { Input } from '../../devices/device';
import type { Observation } from '../../observe/observer';
import { redact } from '../../policy/privacy/redact';
import { layerAt, receiverAt } from '../../screen/build/layers';
import type { Element } from '../../screen/model';
import { locatorOf } from '../../screen/query/locator';
import { shownNodes } from '../../screen/query/nodes';
import { focusedField } from '../../screen/query/target';
import { type Aim, Take } from './take';
import { addTyping } from './typing';

const WITHHELD = 'What was done in a blocked app, on the lock screen or in a private place was not kept.';
const UNREAD = 'What was done on a screen that could not be read was not kept.';

/** Turns what the person does, and the screen that they do it on, into commands. */
export class Scribe {
  readonly take = new Take();

  /** The field as it was when typing began. */
  #typing: { field: Element; onPhoneKeyboard: boolean } | undefined;
  #leavingLauncher = false;

  /** Each screen that is read, before whatever is done on it. */
  saw(view: Observation): void {
    const { app, surface } = view.screen.state;
    if (this.#typing && focusedField(view.screen)?.ref !== this.#typing.field.ref) {
      // On the phone's own keyboard, the key that leaves a field is Enter.
      const pressedEnter = this.#typing.onPhoneKeyboard;
      this.endTyping(view);
      if (pressedEnter && !view.hidden) this.take.press('enter');
    }
    if (!this.#leavingLauncher || surface === 'launcher') return;
    this.#leavingLauncher = false;
    if (view.hidden) this.take.leaveOut(WITHHELD);
    else if (app && surface === 'app') this.take.launch(app);
  }

  typed(view: Observation, onPhoneKeyboard = false): void {
    if (!this.#admits(view)) return;
    const field = this.#typing?.field ?? focusedField(view.screen);
    if (field) this.#typing = { field, onPhoneKeyboard };
    else this.take.leaveOut('Typing was not kept where no field had the focus.');
  }

  endTyping(view: Observation): void {
    if (this.#typing) addTyping(this.take, this.#typing.field, view);
    this.#typing = undefined;
  }

  pressed(view: Observation, key: Key): void {
    this.endTyping(view);
    if (!this.#admits(view)) return;
    // Back only puts a keyboard away, and on a phone that shows none it would leave the page.
    const hidesKeyboard = key === 'back' && view.screen.layers.some(({ kind }) => kind === 'keyboard');
    this.take.press(hidesKeyboard ? 'hide_keyboard' : key);
  }

  gestured(view: Observation, gesture: Input): void {
    if (gesture.kind !== 'tap' && gesture.kind !== 'swipe') return;
    const point = gesture.kind === 'tap' ? gesture.point : gesture.from;
    if (layerAt(view.screen, point)?.kind === 'keyboard') return void this.typed(view, true);
    this.endTyping(view);
    if (!this.#admits(view)) return;
    const aim = aimOn(view, point);
    if (gesture.kind === 'tap') return void this.take.tap(gesture.holdMs > 0 ? 'longPressOn' : 'tapOn', aim);
    const finger = directionOf(gesture.from, gesture.to);
    if (gesture.holdMs > 0) this.take.leaveOut('A flow cannot drag, so a drag is kept as a swipe.');
    if (finger === 'up' || finger === 'down') this.take.scroll(finger);
    else this.take.swipe(finger, aim.locator);
  }

  wheeled(view: Observation, finger: Direction): void {
    this.endTyping(view);
    if (this.#admits(view)) this.take.scroll(finger);
  }

  /** A launcher differs from phone to phone, so of all that is done there only the app that it opens is kept. */
  #admits({ hidden, tree, screen: { state } }: Observation): boolean {
    if (hidden || !tree) this.take.leaveOut(hidden ? WITHHELD : UNREAD);
    else if (state.surface === 'launcher') this.#leavingLauncher = true;
    else {
      if (state.surface === 'app') this.take.within(state.app);
      return true;
    }
    return false;
  }
}

function aimOn({ screen, tree }: Observation, point: Point): Aim {
  const element = receiverAt(screen, point);
  const locator = element && locatorOf(shownNodes(tree, screen), element);
  const isClean = !locator?.text || redact(locator.text) === locator.text;
  if (element && locator && isClean) return { locator, area: areaOf(element.bounds, screen.state.size) };
  return { area: areaOf({ ...point, width: 0, height: 0 }, screen.state.size) };
}
