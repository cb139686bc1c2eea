import type { Case } from '../../shared/case';
import type { Screen } from '../screen/model';
import { settingsRefusal } from './settings';

/** These draw the prompt for another app, or for the system. */
const PROMPTS =
  /^(android|com\.android\.systemui|com\.samsung\.android\.biometrics\..*|com\.apple\.(springboard|CoreAuthUI|LocalAuthentication\w*))$/;

/** The app that a fingerprint would answer: the one in front, or the only one behind the system's prompt. */
export function appBehindPrompt({ state: { app, windows } }: Screen): string | undefined {
  if (app && !PROMPTS.test(app)) return app;
  const behind = windows.filter((window) => window.kind === 'app' && !PROMPTS.test(window.app ?? ''));
  const [only, another] = new Set(behind.map((window) => window.app));
  return another === undefined ? only : undefined;
}

/** A fingerprint is an input to whatever is showing, with a target that could be anything. */
export function assessFingerprint(
  app: string | undefined,
  screen: Screen,
): Pick<Case, 'reach' | 'effect'> & Partial<Case> {
  return {
    reach: 'input',
    effect: 'manage',
    kinds: ['password', 'unknown'],
    why: ['A fingerprint answers whatever asks for one, which may be a sign-in or a payment.'],
    app,
    target: { labels: [] },
    page: screen.page,
    refusal: settingsRefusal(screen, []),
    doubt: app ? undefined : 'It cannot be told which app asks for the fingerprint.',
  };
}
