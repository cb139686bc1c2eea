import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { DEFAULT_PROFILE } from '../../shared/profile';
import { chaperone } from '../bridge';

interface Choice {
  device: string;
  /** What the person picked since the window opened. */
  profile?: string;
  /** The profile that a card last saved a rule to. It outlasts a restart, until the person picks another. */
  withRules?: string;
}

/** What the start view has picked. Kept outside the component, so that it survives a visit to another view. */
export const useChoice = create<Choice>()(
  persist((): Choice => ({ device: 'demo' }), { name: 'start-choice', partialize: ({ withRules }) => ({ withRules }) }),
);

export function chosenProfile({ profile, withRules }: Choice, ids: string[]): string {
  return ids.find((id) => id === withRules) ?? profile ?? DEFAULT_PROFILE;
}

export function chooseProfile(profile: string): void {
  useChoice.setState(({ withRules }) => ({ profile, withRules: withRules === profile ? profile : undefined }));
}

/** A rule saved under a built-in profile goes to a copy, which the next session would otherwise not start with. */
export async function rememberProfileOf(session: string): Promise<void> {
  const { sessions } = await chaperone.overview();
  const withRules = sessions.find(({ id }) => id === session)?.profile.id;
  if (withRules) useChoice.setState({ withRules });
}
