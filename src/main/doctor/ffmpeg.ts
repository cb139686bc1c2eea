import type { Check } from '../../shared/doctor';
import { ffmpegEncodes } from '../simulator/scrcpy/encoder';

export async function checkFfmpeg(): Promise<Check[]> {
  const about = { id: 'ffmpeg', title: 'ffmpeg' };
  if (await ffmpegEncodes()) return [{ ...about, status: 'ok', finding: 'It gives the demo phone live video.' }];
  return [
    {
      ...about,
      status: 'warning',
      finding: 'It is missing, or lacks libx264, so the demo phone shows screenshots. Real phones do not need it.',
      fix: 'Install ffmpeg, put it on the PATH, and open Chaperone again.',
    },
  ];
}
