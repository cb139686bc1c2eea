import type { Frame } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';

/** The frame at this share of the strip's width. */
export function placeAt(share: number, count: number): number {
  return Math.max(0, Math.min(count - 1, Math.floor(share * count)));
}

/** Shares the frames out among at most `most` cells of equal width. */
export function cellsOf(frames: Frame[], most: number): Frame[][] {
  const count = Math.min(frames.length, Math.max(1, most));
  const edge = (cell: number): number => Math.ceil((cell * frames.length) / count);
  return Array.from({ length: count }, (_, cell) => frames.slice(edge(cell), edge(cell + 1)));
}

/** The most serious outcome in a cell, so that one denial among thousands of steps still shows. */
export function toneOf(cell: Frame[]): 'danger' | 'warning' | undefined {
  if (cell.some(({ status }) => status === 'denied')) return 'danger';
  const notable = ({ status, effect }: Frame): boolean =>
    status === 'failed' || status === 'unknown' || isRiskyEffect(effect);
  return cell.some(notable) ? 'warning' : undefined;
}
