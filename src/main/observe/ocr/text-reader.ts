import type { Area } from '../../../shared/geometry';

/** One line of text in a picture. `confidence` is from 0 to 1. */
export interface TextLine {
  text: string;
  area: Area;
  confidence: number;
}

/** Reads text from pictures, on this computer. Areas are shares of the picture, as `areaOf` gives them. */
export interface TextReader {
  /** The lines that lie in or cross any of `within`, in reading order. */
  read(jpeg: Buffer, within: Area[], signal: AbortSignal): Promise<TextLine[]>;
}
