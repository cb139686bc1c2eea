import type { Area, Rect, Size } from '../../shared/geometry';

/** A target is shown with this much around it, as a share of its own size. */
const MARGIN = 0.15;

/** The room that its outline takes, as a share of the picture's width. */
const OUTLINE = 0.02;

/** The part of a picture, in its pixels and of the given shape, that shows a target in its surroundings. */
export function cropAround(target: Area, picture: Size, shape: number): Rect {
  const [targetWidth, targetHeight] = [target.width * picture.width, target.height * picture.height];
  const wanted = Math.max(targetWidth, targetHeight * shape) * (1 + 2 * MARGIN);
  // A small target needs its neighbours to be understood, such as the text next to Send.
  const least = Math.min(picture.width, picture.height);
  // Past the picture's sides only where the target's outline needs the room.
  const nearSide = target.x < OUTLINE || target.x + target.width > 1 - OUTLINE;
  const outlined = 1 + 2 * OUTLINE;
  const whole = Math.max(picture.width * (nearSide ? outlined : 1), targetHeight * shape * outlined);
  const width = Math.min(Math.max(wanted, least), whole);
  const height = width / shape;
  const start = (centre: number, length: number, limit: number): number =>
    length >= limit ? (limit - length) / 2 : Math.min(Math.max(centre - length / 2, 0), limit - length);
  return {
    x: start(target.x * picture.width + targetWidth / 2, width, picture.width),
    y: start(target.y * picture.height + targetHeight / 2, height, picture.height),
    width,
    height,
  };
}
