import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Font } from './view';

/** The canvas looks for a missing character only among the families that it is given. */
const FAMILIES = [
  'Roboto, "Noto Sans", "Helvetica Neue", "Segoe UI", "DejaVu Sans", Arial',
  '"Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", "Noto Sans Devanagari"',
  '"Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", sans-serif',
].join(', ');
const MOST_WIDTHS_KEPT = 5000;
/** No screen shows more, and measuring a pasted megabyte would stall the app. */
const MOST_CHARACTERS_DRAWN = 1500;

const widths = new Map<string, number>();
let ruler: SKRSContext2D | undefined;

export function cssFont(font: Font): string {
  return `${font.bold ? 600 : 400} ${font.size}px ${FAMILIES}`;
}

export function lineHeight(font: Font): number {
  return Math.round(font.size * 1.38);
}

export function textWidth(text: string, font: Font): number {
  const key = `${font.size}${font.bold ? 'b' : 'r'}${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= createCanvas(1, 1).getContext('2d');
    ruler.font = cssFont(font);
    width = Math.ceil(ruler.measureText(text).width);
    if (widths.size >= MOST_WIDTHS_KEPT) widths.clear();
    widths.set(key, width);
  }
  return width;
}

function wrapParagraph(paragraph: string, font: Font, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of paragraph.split(/(?<= )/)) {
    for (const piece of textWidth(word.trimEnd(), font) > width ? [...word] : [word]) {
      if (line && textWidth((line + piece).trimEnd(), font) > width) {
        lines.push(line.trimEnd());
        line = '';
      }
      line += piece;
    }
  }
  return [...lines, line];
}

export function wrap(text: string, font: Font, width: number): string[] {
  const lines = text
    .slice(0, MOST_CHARACTERS_DRAWN)
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .split('\n')
    .flatMap((paragraph) => wrapParagraph(paragraph, font, width + 0.5));
  if (!font.lines || lines.length <= font.lines) return lines;
  return [...lines.slice(0, font.lines - 1), `${lines[font.lines - 1]}…`];
}
