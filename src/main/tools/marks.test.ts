import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, it } from 'vitest';
import { button, rect, screenOf } from '../screen/testing/builders';
import { drawMarks } from './marks';

async function marked(screen, marks) {
  const pen = createCanvas(576, 1280).getContext('2d');
  pen.fillStyle = '#ffffff';
  pen.fillRect(0, 0, 576, 1280);
  const picture = await loadImage(await drawMarks(await pen.canvas.encode('jpeg'), screen, marks));
  expect([picture.width, picture.height]).toEqual([576, 1280]);
  pen.drawImage(picture, 0, 0);
  return (x, y) => pen.getImageData(x, y, 1, 1).data[1] < 220;
}

it('outlines in screenshot pixels the controls that can be tapped', async () => {
  const nodes = [
    button('Send', { bounds: rect(300, 600, 600, 300) }),
    button('Low', { bounds: rect(300, 1800, 600, 300) }),
  ];
  const inked = await marked(
    screenOf(nodes, { windows: [{ kind: 'keyboard', bounds: rect(0, 1500, 1080, 900) }] }),
    'refs',
  );
  expect([inked(320, 320), inked(480, 400), inked(320, 400), inked(320, 960)]).toEqual([true, true, false, false]);
});

it('draws the grid that cells are read from', async () => {
  const inked = await marked(screenOf([]), 'grid');
  expect([inked(60, 80), inked(60, 120), inked(60, 160)]).toEqual([true, false, true]);
});
