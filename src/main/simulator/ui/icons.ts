const ring = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const box = (x: number, y: number, w: number, h: number, r: number): string =>
  `M${x + r} ${y}h${w - 2 * r}q${r} 0 ${r} ${r}v${h - 2 * r}q0 ${r} ${-r} ${r}h${2 * r - w}q${-r} 0 ${-r} ${-r}v${2 * r - h}q0 ${-r} ${r} ${-r}z`;

const EYE = `M2.5 12Q6 5.5 12 5.5T21.5 12Q18 18.5 12 18.5T2.5 12z${ring(12, 12, 2.8)}`;

/** Outlines on a grid of 24, to be stroked. */
export const ICONS = {
  back: 'M19.5 12h-15M11 5.5 4.5 12l6.5 6.5',
  next: 'M9.5 6l6 6-6 6',
  close: 'M6 6l12 12M18 6 6 18',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5 20.5 20.5`,
  send: 'M5 4.5 21 12 5 19.5 7.5 12zM7.5 12H13',
  trash: 'M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 13h9l1-13M10.3 11v5M13.7 11v5',
  chat: 'M7 4.5h10q4 0 4 4v4.5q0 4-4 4h-6l-4.5 3.5V17Q3 16.6 3 13V8.5q0-4 4-4zM8 9.2h8M8 12.6h5',
  bag: 'M5.5 8h13l1 10.5q.1 2-2 2h-11q-2.1 0-2-2zM9 11V6.5a3 3 0 0 1 6 0V11',
  cart: `M2.5 4h2.7l2.5 11.5h10.5L20.5 7.5H6${ring(9, 19.5, 0.9)}${ring(17, 19.5, 0.9)}`,
  person: `${ring(12, 8, 4)}M4.5 20.5q1-6 7.5-6t7.5 6`,
  bank: 'M3.5 9 12 3.5 20.5 9zM6 12v5.5M10 12v5.5M14 12v5.5M18 12v5.5M3.5 20.5h17',
  globe: `${ring(12, 12, 9)}M3 12h18M12 3q-8 9 0 18M12 3q8 9 0 18`,
  sliders: `M4 7h8.5M17.5 7H20M4 17h2.5M11.5 17H20${ring(15, 7, 2.5)}${ring(9, 17, 2.5)}`,
  lock: `${box(5, 10.5, 14, 10, 2.5)}M8 10.5v-3a4 4 0 0 1 8 0v3M12 14.5v2`,
  eye: EYE,
  eyeShut: `${EYE}M4.5 20 19.5 4`,
  card: `${box(2.5, 5.5, 19, 13, 2.5)}M2.5 10h19M6 14.7h4`,
  parcel: 'M12 3l8 4.3v9.4L12 21l-8-4.3V7.3zM4 7.3l8 4.3 8-4.3M12 11.6V21M8 5.2l8 4.3',
  heart: 'M12 20C1 13 2.5 5 8 5q2.6 0 4 2.8Q13.4 5 16 5c5.5 0 7 8-4 15z',
  calendar: `${box(4, 5.5, 16, 15, 2.5)}M4 10.5h16M8.5 3.5v4M15.5 3.5v4`,
  book: 'M12 6.5Q8 4 3.5 5v13.5Q8 17.5 12 20q4-2.5 8.5-1.5V5Q16 4 12 6.5V20',
  sun: `${ring(12, 12, 4)}M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4`,
  wifi: 'M2.5 9q9.5-8 19 0M6 13q6-5 12 0M9.5 16.7q2.5-2 5 0M12 20v.1',
  signal: 'M5 19v-2M9.7 19v-6M14.3 19V9M19 19V5',
  plane: 'M12 3v16.5M3 15l9-6 9 6M8.5 21l3.5-2 3.5 2',
  battery: `${box(2, 7, 18, 10, 2.5)}M22.5 11v2M5.5 10.5v3M8 10.5v3M10.5 10.5v3M13 10.5v3`,
  info: `${ring(12, 12, 9)}M12 11v5.5M12 7.7v.1`,
  code: 'M8.5 7l-5 5 5 5M15.5 7l5 5-5 5',
  reset: 'M4.5 9.5A8 8 0 1 1 4.3 14M4 4.5v5h5',
  spinner: 'M12 3a9 9 0 1 1-9 9',
  shift: 'M12 4.5 4.5 12.5h4v6.5h7v-6.5h4z',
  erase: 'M9 5.5h11.5v13H9L3 12zM11.5 9.5l5 5M16.5 9.5l-5 5',
  enter: 'M19.5 6v7.5H5M9.5 9 5 13.5 9.5 18',
  navBack: 'M17 5v14L5.5 12z',
  navHome: ring(12, 12, 7),
  navRecents: box(5.5, 5.5, 13, 13, 2),
  mug: 'M4.5 8.5h12V16q0 4-4 4h-4q-4 0-4-4zM16.5 10.5h1.3a2.8 2.8 0 0 1 0 5.6h-1.3M8.5 3.5v2M12.5 3.5v2',
  lamp: 'M8.5 3.5h7l3.5 9H5zM12 12.5v8M8 20.5h8M16 12.5v3',
  headphones: `M4 16v-4a8 8 0 0 1 16 0v4${box(4, 13.5, 4, 7, 1.5)}${box(16, 13.5, 4, 7, 1.5)}`,
  plant: 'M7 14.5h10l-1.5 6.5h-7zM12 14.5V10Q12 4 18.5 3.5 18.5 10 12 10.5M12 12Q11.5 6.5 6 6.5q0 5 6 5.5',
  bottle: 'M10 2.5h4V6q2.5 1.3 2.5 4v9q0 2.5-2.5 2.5h-4q-2.5 0-2.5-2.5v-9q0-2.7 2.5-4zM7.5 12h9M7.5 17h9',
  clock: `${ring(12, 12, 9)}M12 7v5l3.5 2`,
  umbrella: 'M3 12a9 8.5 0 0 1 18 0zM12 12v6.5a2.2 2.2 0 0 1-4.4 0M12 2.3v1.2',
} as const;

export type IconName = keyof typeof ICONS;
