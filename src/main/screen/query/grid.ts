import { type Point, pictureSize, type Rect, type Size } from '../../../shared/geometry';
import { TargetError } from '../model';

/** In screenshot pixels: about a fingertip and a half on a phone. */
const CELL_EDGE = 80;
const CELL_NAME = /^([a-z])(\d{1,2})(?:\.([1-9]))?$/i;

export const CELL_HELP =
  'A cell is a column letter and a row number, such as C7. C7.1 to C7.9 are points in it, laid out like a phone keypad.';

export interface Cell {
  name: string;
  /** In screen pixels. */
  bounds: Rect;
}

/** Row by row. */
export function cellsOf(screen: Size): Cell[] {
  const picture = pictureSize(screen);
  const columns = Math.max(1, Math.round(picture.width / CELL_EDGE));
  const rows = Math.max(1, Math.round(picture.height / CELL_EDGE));
  const [width, height] = [screen.width / columns, screen.height / rows];
  return Array.from({ length: rows * columns }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const name = `${String.fromCharCode(65 + column)}${row + 1}`;
    return { name, bounds: { x: column * width, y: row * height, width, height } };
  });
}

/** In screen pixels. */
export function pointOfCell(screen: Size, name: string): Point {
  const cells = cellsOf(screen);
  const [, column = '', row, key = '5'] = CELL_NAME.exec(name.trim()) ?? [];
  const bounds = cells.find((cell) => cell.name === `${column.toUpperCase()}${Number(row)}`)?.bounds;
  if (!bounds)
    throw new TargetError(`There is no such cell: the grid runs from A1 to ${cells.at(-1)?.name}. ${CELL_HELP}`);
  const third = Number(key) - 1;
  return {
    x: Math.floor(bounds.x + (bounds.width * ((third % 3) + 0.5)) / 3),
    y: Math.floor(bounds.y + (bounds.height * (Math.floor(third / 3) + 0.5)) / 3),
  };
}
