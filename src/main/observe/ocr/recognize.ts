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

/** How likely a character is in either case: doubt between "s" and "S" changes no word. */
function likelihoodOf(character: string, step: Float32Array, characters: string[]): number {
  const cases = [...new Set([character, character.toLowerCase(), character.toUpperCase()])];
  return cases.reduce((sum, each) => sum + (step[characters.indexOf(each)] ?? 0), 0);
}

/** Halfway between the average and the weakest. The average alone passes Cyrillic that was read as Latin letters. */
function confidenceOf(found: Recognized[]): number {
  const letters = found.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)).map(({ confidence }) => confidence);
  if (letters.length === 0) return 0;
  const average = letters.reduce((sum, each) => sum + each) / letters.length;
  return Math.min(1, (average + Math.min(...letters)) / 2);
}

/** The model gives each character's likelihood at each step along the line. A run of steps is one character. */
function decode(likelihoods: Float32Array, characters: string[]): Recognized {
  const found: Recognized[] = [];
  let run: Recognized | undefined;
  for (let start = 0; start < likelihoods.length; start += characters.length) {
    const step = likelihoods.subarray(start, start + characters.length);
    const best = characters[step.indexOf(Math.max(...step))];
    const text = best || ((step.at(-1) ?? 0) > SPACE_LIKELIHOOD ? ' ' : '');
    if (text !== run?.text) {
      run = { text, confidence: 0 };
      found.push(run);
    }
    run.confidence = Math.max(run.confidence, likelihoodOf(text, step, characters));
  }
  const text = found.map((each) => each.text).join('');
  return { text: text.normalize('NFKC').replace(/\s+/g, ' ').trim(), confidence: confidenceOf(found) };
}

export async function recognize(models: Models, picture: Image, corners: Corners): Promise<Recognized> {
  const [output] = Object.values(await models.recognizer.run({ x: inputOf(picture, corners) }));
  return decode(output?.data as Float32Array, models.characters);
}
