import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { shallow } from 'zustand/shallow';
import { DEFAULT_PROFILE } from '../../shared/profile';
import { chaperone } from '../bridge';
import { useApp } from '../store';

interface Choice {
  /** What the person picked since the window opened. */
  device?: string;
  profile?: string;
  /** The profile that a card last saved a rule to. It outlasts a restart, until the person picks another. */
  withRules?: string;
  /** What the last session had. It outlasts a restart, and is offered when an agent asks for a session. */
  last?: { device: string; profile: string };
}

/** What the start view has picked. Kept outside the component, so that it survives a visit to another view. */
export const useChoice = create<Choice>()(
  persist((): Choice => ({}), { name: 'start-choice', partialize: ({ withRules, last }) => ({ withRules, last }) }),
);

useApp.subscribe(({ overview }) => {
  const newest = overview.sessions.at(-1);
  const last = newest && { device: newest.device.id, profile: newest.profile.id };
  if (last && !shallow(last, useChoice.getState().last)) useChoice.setState({ last });
});

/** `ids` are the profiles that there are. */
export function chosen(choice: Choice, ids: string[], isRequested: boolean): { device: string; profile: string } {
  const last = isRequested ? choice.last : undefined;
  return {
    device: choice.device ?? last?.device ?? 'demo',
    profile: ids.find((id) => id === choice.withRules) ?? choice.profile ?? last?.profile ?? DEFAULT_PROFILE,
  };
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
