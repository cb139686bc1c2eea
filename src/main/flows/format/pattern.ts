import { messageOf } from '../../../shared/errors';
import { translate } from '../../system/java-syntax';

/** Why a selector's pattern cannot be run, if it cannot. */
export function patternProblem(pattern: string): string | undefined {
  try {
    translate(pattern);
    return undefined;
  } catch (error) {
    return `cannot be used: ${messageOf(error).replace(/\.$/, '')}`;
  }
}
