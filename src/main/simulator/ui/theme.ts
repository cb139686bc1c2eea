import type { Font, View } from './view';

export const COLORS = {
  white: '#ffffff',
  paper: '#fbfbfe',
  tint: '#eef0f7',
  line: '#d9dce7',
  faint: '#858a9c',
  muted: '#5b6072',
  ink: '#171a26',
  blue: '#2f62e9',
  red: '#c8352e',
  orange: '#e2541f',
  violet: '#6a3de0',
  green: '#12805c',
} as const;

export const GRADIENTS = {
  blue: ['#55a0ff', '#2f55e6'],
  orange: ['#ffab4a', '#f0552e'],
  violet: ['#b184ff', '#6a3de0'],
  green: ['#2fc795', '#0b7659'],
  teal: ['#45d3e6', '#1482c4'],
  rose: ['#ff8fae', '#e23e72'],
  slate: ['#8d97ad', '#4b5469'],
} as const;

/** Flat colours, because a PNG of a whole screen of gradient takes five times as long to write. */
export const WALLPAPER: View = {
  fill: '#1e2266',
  shapes: [
    ['#2c2b85', 'M0 30C25 38 55 34 100 19V100H0z'],
    ['#45369f', 'M0 45C35 33 60 44 100 34V100H0z'],
    ['#6b43ae', 'M0 49C30 58 70 55 100 44V100H0z'],
    ['#9a4fac', 'M0 68C30 55 65 66 100 60V100H0z'],
    ['#c25c9d', 'M0 75C35 84 70 80 100 71V100H0z'],
    ['#d9688a', 'M0 91C30 82 65 92 100 85V100H0z'],
  ],
};

export const FONTS = {
  display: { size: 28, color: COLORS.ink, bold: true },
  title: { size: 20, color: COLORS.ink, bold: true, lines: 1 },
  strong: { size: 16, color: COLORS.ink, bold: true },
  body: { size: 16, color: COLORS.ink },
  detail: { size: 14, color: COLORS.muted },
  caption: { size: 12, color: COLORS.faint },
} as const satisfies Record<string, Font>;
