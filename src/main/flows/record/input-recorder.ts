import type { Key } from '../../../shared/device';
import { areaOf, type Direction, directionOf, type Point } from '../../../shared/geometry';
import type { Input } from '../../devices/device';
import type { Observation } from '../../observe/observer';
import { layerAt, receiverAt } from '../../screen/build/layers';
import { isMasked } from '../../screen/mask';
import type { Element } from '../../screen/model';
import { locatorOf } from '../../screen/query/locator';
import { focusedField } from '../../screen/query/target';
import { renderWhole } from '../../screen/render/text';
import { FlowBuilder, type TapTarget } from './flow-builder';
import { addTyping } from './typing';
import { isInnerPage } from './ways';

const WITHHELD = 'What was done in a blocked app, on the lock screen or in a private place was not kept.';
const UNREAD = 'What was done on a screen that could not be read was not kept.';

/** Turns what the person does, and the screen that they do it on, into commands. */
export class InputRecorder {
  readonly builder = new FlowBuilder();

  /** The field as it was when typing began. */
  #typing: { field: Element; onPhoneKeyboard: boolean } | undefined;
  #leavingLauncher = false;

  /** Each screen that is read, before whatever is done on it. */
  screenRead(view: Observation): void {
    const { app, surface } = view.screen.state;
    if (this.#typing && focusedField(view.screen)?.ref !== this.#typing.field.ref) {
      // On the phone's own keyboard, the key that leaves a field is Enter.
      const pressedEnter = this.#typing.onPhoneKeyboard;
      this.endTyping(view);
      if (pressedEnter && !view.hidden) this.builder.press('enter');
    }
    if (!this.#leavingLauncher || surface === 'launcher') return;
    this.#leavingLauncher = false;
    if (view.hidden) this.builder.leaveOut(WITHHELD);
    else if (app && surface === 'app')
      this.builder.launch(app, isInnerPage(renderWhole(view.screen)) ? 'resume' : undefined);
  }

  typed(view: Observation, onPhoneKeyboard = false): void {
    if (!this.#isRecordable(view)) return;
    const field = this.#typing?.field ?? focusedField(view.screen);
    if (field) this.#typing = { field, onPhoneKeyboard };
    else this.builder.leaveOut('Typing was not kept where no field had the focus.');
  }

  endTyping(view: Observation): void {
    if (this.#typing) addTyping(this.builder, this.#typing.field, view);
    this.#typing = undefined;
  }

  pressed(view: Observation, key: Key): void {
    this.endTyping(view);
    if (!this.#isRecordable(view)) return;
    // Back only puts a keyboard away, and on a phone that shows none it would leave the page.
    const hidesKeyboard = key === 'back' && view.screen.layers.some(({ kind }) => kind === 'keyboard');
    this.builder.press(hidesKeyboard ? 'hide_keyboard' : key);
  }

  gestured(view: Observation, gesture: Input): void {
    if (gesture.kind !== 'tap' && gesture.kind !== 'swipe') return;
    const point = gesture.kind === 'tap' ? gesture.point : gesture.from;
    if (layerAt(view.screen, point)?.kind === 'keyboard') return void this.typed(view, true);
    this.endTyping(view);
    if (!this.#isRecordable(view)) return;
    const target = targetAt(view, point);
    if (gesture.kind === 'tap') return void this.builder.tap(gesture.holdMs > 0 ? 'longPressOn' : 'tapOn', target);
    const finger = directionOf(gesture.from, gesture.to);
    if (gesture.holdMs > 0) this.builder.leaveOut('A flow cannot drag, so a drag is kept as a swipe.');
    if (finger === 'up' || finger === 'down') this.builder.scroll(finger);
    else this.builder.swipe(finger, target.locator);
  }

  wheeled(view: Observation, finger: Direction): void {
    this.endTyping(view);
    if (this.#isRecordable(view)) this.builder.scroll(finger);
  }

  /** A launcher differs from phone to phone, so of all that is done there only the app that it opens is kept. */
  #isRecordable({ hidden, isRead, screen: { state } }: Observation): boolean {
    if (hidden || !isRead) this.builder.leaveOut(hidden ? WITHHELD : UNREAD);
    else if (state.surface === 'launcher') this.#leavingLauncher = true;
    else {
      if (state.surface === 'app') this.builder.noteApp(state.app);
      return true;
    }
    return false;
  }
}

function targetAt({ screen, nodes }: Observation, point: Point): TapTarget {
  const element = receiverAt(screen, point);
  const locator = element && locatorOf(nodes(), element);
  const isClean = !isMasked(locator?.text ?? '');
  if (element && locator && isClean) return { locator, area: areaOf(element.bounds, screen.state.size) };
  return { area: areaOf({ ...point, width: 0, height: 0 }, screen.state.size) };
}
