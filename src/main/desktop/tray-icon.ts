import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';

/** In points. It is drawn at twice that. */
const SIZE = 16;

export const TRAY_SCALE = 2;

function drawMark(pen: SKRSContext2D): void {
  Object.assign(pen, { lineWidth: 1.7, lineCap: 'round' });
  pen.beginPath();
  pen.arc(8, 8, 5.4, Math.PI / 4, -Math.PI / 4);
  pen.stroke();
  pen.beginPath();
  pen.roundRect(6.25, 5, 3.5, 6, 1);
  pen.fill();
}

function drawCount(pen: SKRSContext2D, count: number): void {
  pen.font = `bold ${count > 9 ? 10 : 13}px Arial, "Noto Sans", "DejaVu Sans", sans-serif`;
  pen.textAlign = 'center';
  pen.fillText(count > 9 ? '9+' : String(count), 8, count > 9 ? 11.6 : 12.6);
}

/** Draws the logo, or the number of waiting cards if there are any. macOS colours a template image itself. */
export function drawTrayIcon(waiting: number, template: boolean): Buffer {
  const canvas = createCanvas(SIZE * TRAY_SCALE, SIZE * TRAY_SCALE);
  const pen = canvas.getContext('2d');
  pen.scale(TRAY_SCALE, TRAY_SCALE);
  pen.fillStyle = waiting > 0 ? '#f7b23c' : '#0f7a70';
  pen.roundRect(0, 0, SIZE, SIZE, 3.6);
  pen.fill();
  const ink = waiting > 0 ? '#1b1f20' : '#ffffff';
  Object.assign(pen, { fillStyle: ink, strokeStyle: ink });
  if (template) pen.globalCompositeOperation = 'destination-out';
  if (waiting > 0) drawCount(pen, waiting);
  else drawMark(pen);
  return canvas.toBuffer('image/png');
}
