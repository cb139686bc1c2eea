import { counted } from '../../shared/counted';
import { listed } from '../../shared/listed';
import type { BundleFacts, Cleaning } from '../../shared/timeline';

function cleaningCaveats({ entries, privatePictures, uncheckedPictures, recordings }: Cleaning): string[] {
  const left = [
    privatePictures > 0 && `${counted(privatePictures, 'picture')} of actions with private text`,
    uncheckedPictures > 0 && `${counted(uncheckedPictures, 'picture')} with no whole screen text to check by`,
    recordings > 0 && `${counted(recordings, 'recording')} that cannot be checked`,
  ].filter((part) => part !== false);
  return [
    'This session was recorded before Chaperone kept private content out of its record, so it was cleaned at export.',
    left.length > 0 && `Left out: ${listed(left)}.`,
    entries > 0 &&
      `The text of ${counted(entries, 'action')} is withheld, and shown as a copy marked Cleaned, with private values and this computer's folders hidden. The signer vouches for such a copy, but the chain does not.`,
  ].filter((sentence) => sentence !== false);
}

/** Sentences on what a bundle does not hold. */
export function caveats({
  session,
  withheld,
  cleaning,
}: Pick<BundleFacts, 'session' | 'withheld' | 'cleaning'>): string[] {
  const events = withheld.steps.map((id) => `#${id.split(':')[1]}`).join(', ');
  const left = [
    withheld.pictures && 'all pictures and recordings',
    withheld.screenText && 'all screen text',
    events && `the content of ${counted(withheld.steps.length, 'action')} (${events})`,
  ].filter((part) => typeof part === 'string' && part !== '') as string[];
  const sentences = [
    left.length > 0 && `Withheld from this bundle: ${listed(left)}.`,
    ...(cleaning ? cleaningCaveats(cleaning) : []),
    session.erased && "This session's content had been erased. What is left is the chain.",
    session.state === 'live' && 'The session was still running at export, so it may have gone on.',
    session.state === 'interrupted' && 'The session was interrupted: Chaperone stopped before it could end it.',
  ];
  return sentences.filter((sentence) => sentence !== false);
}
