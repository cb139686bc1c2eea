import { Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import type { Rect } from '../../../shared/geometry';
import type { Field } from './field';
import { ICONS } from './icons';
import { alignedOffset, type Box } from './layout';
import { COLORS } from './theme';
import { cssFont, lineHeight, textWidth } from './type-setting';
import type { Fill, Font, View } from './view';

function setFill(pen: SKRSContext2D, fill: Fill, { x, y, width, height }: Rect): void {
  if (typeof fill === 'string') {
    pen.fillStyle = fill;
    return;
  }
  const gradient = pen.createLinearGradient(x, y, x + width, y + height);
  for (const [index, color] of fill.entries()) gradient.addColorStop(index / (fill.length - 1), color);
  pen.fillStyle = gradient;
}

function paintBackground(pen: SKRSContext2D, { view, rect }: Box): void {
  pen.beginPath();
  pen.roundRect(rect.x, rect.y, rect.width, rect.height, Math.min(view.radius ?? 0, rect.width / 2, rect.height / 2));
  if (view.fill) {
    setFill(pen, view.fill, rect);
    pen.fill();
  }
  if (view.outline) {
    pen.strokeStyle = view.outline;
    pen.lineWidth = 1.2;
    pen.stroke();
  }
}

function paintShapes(pen: SKRSContext2D, shapes: NonNullable<View['shapes']>, rect: Rect, slide: number): void {
  pen.save();
  pen.transform(rect.width / 100, 0, 0, rect.height / 100, rect.x, rect.y);
  for (const step of slide > 0 ? [-slide, 100] : [0]) {
    pen.translate(step, 0);
    for (const [color, path] of shapes) {
      pen.fillStyle = color;
      pen.fill(new Path2D(path));
    }
  }
  pen.restore();
}

function paintIcon(pen: SKRSContext2D, icon: NonNullable<View['icon']>, rect: Rect): void {
  pen.save();
  pen.translate(rect.x + rect.width / 2, rect.y + rect.height / 2);
  pen.rotate(icon.turn ?? 0);
  pen.scale(icon.size / 24, icon.size / 24);
  pen.translate(-12, -12);
  pen.strokeStyle = icon.color;
  pen.lineWidth = icon.weight ?? 1.9;
  pen.lineCap = 'round';
  pen.lineJoin = 'round';
  pen.stroke(new Path2D(ICONS[icon.name]));
  pen.restore();
}

function paintText(pen: SKRSContext2D, { view, inner, lines }: Box, font: Font, withCaret: boolean): void {
  const empty = view.field?.text === '';
  const step = lineHeight(font);
  const top = inner.y + (inner.height - lines.length * step) / 2;
  pen.font = cssFont(font);
  pen.fillStyle = empty ? COLORS.faint : font.color;
  for (const [index, line] of lines.entries()) {
    const x = inner.x + alignedOffset(font.align, inner.width - textWidth(line, font));
    if (line) pen.fillText(line, x, top + (index + 0.5) * step + font.size * 0.36);
  }
  if (!withCaret) return;
  pen.fillStyle = COLORS.blue;
  pen.fillRect(
    inner.x + (empty ? -2 : textWidth(lines.at(-1) ?? '', font) + 1),
    top + (lines.length - 1) * step,
    2,
    step,
  );
}

/** Draws a box and all inside it, with a caret in the given field. `drift` is in hundredths of a view's width. */
export function paint(pen: SKRSContext2D, box: Box, caret: Field | undefined, drift = 0): void {
  const { view, visible } = box;
  if (view.fill || view.outline) paintBackground(pen, box);
  if (view.shapes) paintShapes(pen, view.shapes, box.rect, view.drifts ? drift % 100 : 0);
  if (view.icon) paintIcon(pen, view.icon, box.rect);
  if (view.font) paintText(pen, box, view.font, !!caret && view.field === caret);
  if (view.scroll) {
    pen.save();
    pen.beginPath();
    pen.rect(visible.x, visible.y, visible.width, visible.height);
    pen.clip();
  }
  for (const child of box.children) paint(pen, child, caret, drift);
  if (view.scroll) pen.restore();
}
