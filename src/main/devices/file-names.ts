import { DeviceError } from './device';

const LONGEST_NAME_BYTES = 255;

export function mediaKindOf(name: string): 'photo' | 'video' | 'audio' | 'other' {
  if (/\.(jpe?g|png|gif|webp|hei[cf]|avif|bmp|dng)$/i.test(name)) return 'photo';
  if (/\.(mp4|m4v|mov|3gp|webm|mkv)$/i.test(name)) return 'video';
  return /\.(mp3|m4a|aac|wav|ogg|opus|flac)$/i.test(name) ? 'audio' : 'other';
}

/** Throws for a name that a phone's shared storage does not take, or that would read as another on a card. */
export function checkFileName(name: string): void {
  // No app would list a hidden file, and one named .nomedia would take its whole folder out of the gallery.
  if (name === '' || name.startsWith('.')) throw new DeviceError('A hidden file is not put on a phone.');
  if (/["*/:<>?\\|\p{Cc}\p{Bidi_Control}]/u.test(name) || Buffer.byteLength(name) > LONGEST_NAME_BYTES) {
    throw new DeviceError(
      'A name on a phone has at most 255 bytes, with no control character and none of " * / : < > ? \\ |. Rename the file.',
    );
  }
}
