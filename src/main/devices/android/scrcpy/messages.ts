import {
  type AndroidKeyCode,
  AndroidKeyEventAction,
  AndroidKeyEventMeta,
  AndroidMotionEventAction,
  ScrcpyControlMessageSerializer,
  ScrcpyControlMessageType,
  ScrcpyOptions3_3_3,
  ScrcpyPointerId,
} from '@yume-chan/scrcpy';
import type { Point, Size } from '../../../../shared/geometry';

/** The options are those of the server's version, in server.ts. */
const newSerializer = (): ScrcpyControlMessageSerializer =>
  new ScrcpyControlMessageSerializer(new ScrcpyOptions3_3_3({}));
const serializer = newSerializer();

const { Down, Up, Move, Cancel } = AndroidMotionEventAction;
const TOUCH_ACTIONS = { down: Down, up: Up, move: Move, cancel: Cancel };

export type TouchPhase = keyof typeof TOUCH_ACTIONS;

type Position = Record<'pointerX' | 'pointerY' | 'videoWidth' | 'videoHeight', number>;

function position(point: Point, video: Size): Position {
  return {
    pointerX: Math.max(0, Math.min(Math.round(point.x), video.width - 1)),
    pointerY: Math.max(0, Math.min(Math.round(point.y), video.height - 1)),
    videoWidth: video.width,
    videoHeight: video.height,
  };
}

/** Down, then up. */
export function keyPress(code: number, metaState: AndroidKeyEventMeta = AndroidKeyEventMeta.None): Uint8Array {
  return Buffer.concat(
    [AndroidKeyEventAction.Down, AndroidKeyEventAction.Up].map((action) =>
      serializer.injectKeyCode({ action, keyCode: code as AndroidKeyCode, repeat: 0, metaState }),
    ),
  );
}

export function injectText(text: string): Uint8Array {
  return serializer.injectText(text);
}

/** `point` is in the video's pixels. */
export function touch(phase: TouchPhase, point: Point, video: Size, finger = 0): Uint8Array {
  return serializer.injectTouch({
    ...position(point, video),
    action: TOUCH_ACTIONS[phase],
    pointerId: finger === 0 ? ScrcpyPointerId.Finger : ScrcpyPointerId.VirtualFinger,
    pressure: phase === 'up' ? 0 : 1,
    actionButton: 0,
    buttons: 0,
  });
}

/** `right` and `down` are notches of a wheel. */
export function scroll(point: Point, video: Size, right: number, down: number): Uint8Array {
  // Only servers before 1.25 need small scrolls saved up, for which the library gives no message.
  return serializer.injectScroll({
    ...position(point, video),
    scrollX: right,
    scrollY: -down,
    buttons: 0,
  }) as Uint8Array;
}

/** The library has no encoder for this one. The second byte says to press neither Copy nor Cut first. */
export function getClipboard(): Uint8Array {
  return Uint8Array.of(ScrcpyControlMessageType.GetClipboard, 0);
}

export function setClipboard(content: string, sequence: bigint): Uint8Array {
  // A serializer remembers each sequence number until it reads the acknowledgement, and Control reads those itself.
  const message = newSerializer().setClipboard({ content, sequence, paste: false });
  return Array.isArray(message) ? message[0] : message;
}

export function resetVideo(): Uint8Array {
  return serializer.resetVideo();
}
