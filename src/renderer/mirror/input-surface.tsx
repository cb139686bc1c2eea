import { type KeyboardEvent, type MouseEvent, type PointerEvent, type ReactNode, useRef, type WheelEvent } from 'react';
import type { KEYS } from '../../shared/device';
import type { Point } from '../../shared/geometry';
import type { ManualInput } from '../../shared/mirror';

/** Tab is left out, so that it moves the focus on as it does everywhere else. */
const PHONE_KEYS: Record<string, (typeof KEYS)[number]> = {
  Enter: 'enter',
  Backspace: 'delete',
  Escape: 'back',
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};

const PIXELS_PER_NOTCH = 100;

function layoutOf(event: MouseEvent): Point {
  const box = event.currentTarget.getBoundingClientRect();
  const within = (share: number): number => Math.min(1, Math.max(0, share));
  return { x: within((event.clientX - box.x) / box.width), y: within((event.clientY - box.y) / box.height) };
}

interface Props {
  send(input: ManualInput): void;
  /** Whether the person has the phone. Until then the wheel does nothing, since it may only be passing over. */
  isTaken: boolean;
  hint: string;
}

/** Lies over the mirror and takes the person's input. As a text area, it gets paste and input methods for free. */
export function InputSurface({ send, isTaken, hint }: Props): ReactNode {
  const finger = useRef<Point>(undefined);

  function press(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    finger.current = layoutOf(event);
    send({ kind: 'touch', phase: 'down', ...finger.current });
  }

  function drag(event: PointerEvent): void {
    if (!finger.current || !event.isPrimary) return;
    finger.current = layoutOf(event);
    send({ kind: 'touch', phase: 'move', ...finger.current });
  }

  function lift(): void {
    if (finger.current) send({ kind: 'touch', phase: 'up', ...finger.current });
    finger.current = undefined;
  }

  function scroll(event: WheelEvent): void {
    const [right, down] = [event.deltaX / PIXELS_PER_NOTCH, event.deltaY / PIXELS_PER_NOTCH];
    send({ kind: 'scroll', ...layoutOf(event), right, down });
  }

  function pressKey(event: KeyboardEvent): void {
    const key = PHONE_KEYS[event.key];
    if (!key || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send({ kind: 'key', key });
  }

  function sendText(field: HTMLTextAreaElement): void {
    if (field.value) send({ kind: 'text', text: field.value });
    field.value = '';
  }

  return (
    <textarea
      className="mirror-input"
      aria-label="Phone screen"
      aria-describedby={hint}
      autoComplete="off"
      spellCheck={false}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={lift}
      onLostPointerCapture={lift}
      onWheel={isTaken ? scroll : undefined}
      onKeyDown={pressKey}
      onInput={(event) => event.nativeEvent.isComposing || sendText(event.currentTarget)}
      onCompositionEnd={(event) => sendText(event.currentTarget)}
    />
  );
}
