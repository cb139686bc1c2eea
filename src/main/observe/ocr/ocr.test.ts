import { createCanvas } from '@napi-rs/canvas';
import { afterAll, expect, test, vi } from 'vitest';
import { areaOf, intersection } from '../../../shared/geometry';
import { WorkerCalls } from '../../system/worker-calls';
import { Ocr } from './ocr';

const SIZE = { width: 320, height: 384 };
const WHOLE = [areaOf({ x: 0, y: 0, ...SIZE }, SIZE)];
const { signal } = new AbortController();
const ocr = new Ocr();
afterAll(() => ocr.close());

function shop(price) {
  const canvas = createCanvas(SIZE.width, SIZE.height);
  const context = canvas.getContext('2d');
  context.fillStyle = '#203060';
  context.fillRect(0, 0, SIZE.width, SIZE.height);
  context.fillStyle = 'white';
  context.font = '24px sans-serif';
  context.fillText('Back', 20, 52);
  context.fillText('Help', 230, 50);
  context.fillText(`Pay ${price}`, 80, 330);
  context.font = '90px sans-serif';
  context.fillText('Level', 40, 200);
  return canvas.toBuffer('image/jpeg', 80);
}

function banner(text, font) {
  const canvas = createCanvas(448, 128);
  const context = canvas.getContext('2d');
  context.fillRect(0, 0, 448, 128);
  context.fillStyle = 'white';
  context.font = `${font} sans-serif`;
  context.fillText(text, 20, 84);
  return canvas.toBuffer('image/jpeg', 80);
}

const spot = (x, y) => [areaOf({ x, y, width: 6, height: 6 }, SIZE)];
const texts = async (jpeg, within) => (await ocr.read(jpeg, within, signal)).map(({ text }) => text);

test('reads whole lines that touch an area, and each part of a picture once', async () => {
  const calls = vi.spyOn(WorkerCalls.prototype, 'call');
  const [line, ...others] = await ocr.read(shop('$4.99'), spot(90, 318), signal);
  expect([line.text, others]).toEqual(['Pay $4.99', []]);
  expect(line.confidence).toBeGreaterThan(0.9);
  expect(intersection(line.area, spot(170, 318)[0])).toBeDefined();
  expect(await texts(shop('$4.99'), spot(60, 150))).toEqual(['Level']);
  expect(await texts(shop('$4.99'), WHOLE)).toEqual(['Back', 'Help', 'Level', 'Pay $4.99']);
  expect(await texts(shop('$4.99'), spot(240, 40))).toEqual(['Help']);
  expect(await texts(shop('$499.00'), [])).toEqual([]);
  expect(calls).toHaveBeenCalledTimes(3);
  expect(await texts(shop('$499.00'), spot(90, 318))).toEqual(['Pay $499.00']);
  calls.mockRestore();
});

test('keeps the words of a large title in one line', async () => {
  expect(await texts(banner('Delete all', 'bold 64px'), WHOLE)).toEqual(['Delete all']);
});

test('is unsure of a script that it takes for Latin letters', async () => {
  const [line] = await ocr.read(banner('Купить', '24px'), WHOLE, signal);
  expect(line.confidence).toBeLessThan(0.8);
});

test('reads on after a bad picture, a cancelled read and a worker that hangs', async () => {
  for (const bad of ['', 'no picture']) {
    await expect(texts(Buffer.from(bad), WHOLE)).rejects.toThrow('could not be read. It is not a valid JPEG.');
  }

  const stop = new AbortController();
  const cancelled = ocr.read(shop('$1.00'), WHOLE, stop.signal);
  stop.abort(new Error('Stopped.'));
  await expect(cancelled).rejects.toThrow('Stopped.');
  expect(await texts(shop('$1.00'), spot(90, 318))).toEqual(['Pay $1.00']);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const calls = vi.spyOn(WorkerCalls.prototype, 'call');
  const silent = texts(shop('$2.00'), WHOLE);
  while (calls.mock.calls.length === 0) await new Promise(setImmediate);
  calls.mockRestore();
  vi.runAllTimers();
  vi.useRealTimers();
  await expect(silent).rejects.toThrow('did not answer for 60 s');
  expect(await texts(shop('$2.00'), spot(90, 318))).toEqual(['Pay $2.00']);
});

test('closing ends a read that is under way, and refuses later ones', async () => {
  const closing = new Ocr();
  const reading = expect(closing.read(shop('$3.00'), WHOLE, signal)).rejects.toThrow('Cancelled.');
  await closing.close();
  await reading;
  await expect(closing.read(shop('$3.00'), WHOLE, signal)).rejects.toThrow('Cancelled.');
});
