import { Tensor } from 'onnxruntime-web';
import type { Image } from 'paddleocr';
import type { Point } from '../../../shared/geometry';
import type { Models } from './models';
import type { TextLine } from './text-reader';

/** A line's top left, top right, bottom right and bottom left, in pixels. It may be slanted. */
export type Corners = [Point, Point, Point, Point];

type Recognized = Pick<TextLine, 'text' | 'confidence'>;

const INPUT_HEIGHT = 48;
const LEAST_INPUT_WIDTH = 16;
/** The model learnt mostly from Chinese, and undervalues the space between words. */
const SPACE_LIKELIHOOD = 0.05;

/** The line, made level and scaled to the model's height, with colours from -1 to 1. */
function inputOf(picture: Image, corners: Corners): Tensor {
  const line = picture.cropRotated(corners);
  const width = Math.max(LEAST_INPUT_WIDTH, Math.round((INPUT_HEIGHT * line.width) / line.height));
  const planes = line.resize({ width, height: INPUT_HEIGHT }).tensor({
    mean_values: [127.5, 127.5, 127.5],
    norm_values: [1 / 127.5, 1 / 127.5, 1 / 127.5],
    channel_order: 'bgr',
  });
  return new Tensor('float32', planes, [1, 3, INPUT_HEIGHT, width]);
}

/** The model gives each character's likelihood at each step along the line. A run of steps is one character. */
function decode(likelihoods: Float32Array, characters: string[]): Recognized {
  const space = characters.length - 1;
  const found: Recognized[] = [];
  let previous = 0;
  for (let start = 0; start < likelihoods.length; start += characters.length) {
    const step = likelihoods.subarray(start, start + characters.length);
    const confidence = Math.max(...step);
    let best = step.indexOf(confidence);
    if (best === 0 && (step[space] ?? 0) > SPACE_LIKELIHOOD) best = space;
    if (best !== 0 && best !== previous) found.push({ text: characters[best] ?? '', confidence });
    previous = best;
  }
  const marks = found.filter(({ text }) => text.trim());
  const text = found.map((each) => each.text).join('');
  return {
    text: text.normalize('NFKC').replace(/\s+/g, ' ').trim(),
    confidence: marks.reduce((sum, mark) => sum + mark.confidence / marks.length, 0),
  };
}

export async function recognize(models: Models, picture: Image, corners: Corners): Promise<Recognized> {
  const [output] = Object.values(await models.recognizer.run({ x: inputOf(picture, corners) }));
  return decode(output?.data as Float32Array, models.characters);
}
