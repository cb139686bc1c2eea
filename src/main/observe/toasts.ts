import type { Toast } from '../devices/device';
import { shorten } from '../screen/wording';
import type { PrivacyFilter } from './filter';
import type { Observation } from './observer';

const LONGEST_TOAST = 500;

/** The texts of those toasts that the agent may read: the ones from an app that it saw before or after its action. */
export function readableToasts(toasts: Toast[], around: Observation[], filter: PrivacyFilter): string[] {
  if (around.some(({ hidden }) => hidden)) return [];
  return toasts
    .filter(({ app }) => around.some(({ screen }) => screen.state.app === app))
    .map(({ text }) => shorten(filter.forRecord(text), LONGEST_TOAST));
}
