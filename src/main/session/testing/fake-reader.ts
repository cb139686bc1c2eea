import { createCanvas } from '@napi-rs/canvas';
import { areaOf, intersection, pictureSize } from '../../../shared/geometry';
import { fingerprintOf } from '../../devices/picture';
import { phoneState, rect } from '../../screen/testing/builders';
import { FakeDevice } from './fake-device';

const { size } = phoneState();

/** A line of text that the phone draws. */
export function drawn(text, y, { x = 200, confidence = 0.98 } = {}) {
  return { text, confidence, bounds: rect(x, y, 26 * text.length, 56) };
}

/** A fake device with real pictures, and a reader that finds `lines` in them. */
export class DrawingDevice extends FakeDevice {
  lines = [];
  /** Draws in screen pixels. */
  paint = (_pen) => undefined;
  /** The areas of each reading. */
  readings = [];
  onRead = () => undefined;

  reader = {
    read: async (_jpeg, within) => {
      this.readings.push(within);
      const lines = this.lines.map(({ bounds, ...line }) => ({ ...line, area: areaOf(bounds, size) }));
      this.onRead();
      return lines.filter((line) => within.some((area) => intersection(area, line.area)));
    },
  };

  async picture() {
    const { width, height } = pictureSize(size);
    const canvas = createCanvas(width, height);
    const pen = canvas.getContext('2d');
    pen.scale(width / size.width, height / size.height);
    pen.fillStyle = '#eee';
    pen.fillRect(0, 0, size.width, size.height);
    this.paint(pen);
    const jpeg = canvas.encodeSync('jpeg', 80);
    const fingerprint = JSON.stringify([this.app, this.nodes, this.lines, fingerprintOf(jpeg)]);
    return { jpeg, width, height, fingerprint, black: this.black };
  }
}
