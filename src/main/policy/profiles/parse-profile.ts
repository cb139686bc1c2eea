import { type Profile, profileSchema } from '../../../shared/profile';
import { checkDocument } from '../../system/check-document';
import { readJsonDocument } from '../../system/json-document';

/** Throws a DocumentError with a line for each problem: the file, the line and the fix. */
export function parseProfile(text: string, file: string): Profile {
  return checkDocument(profileSchema, readJsonDocument(text, file, 'profile'), file);
}
