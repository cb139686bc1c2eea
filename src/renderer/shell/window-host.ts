import { chaperone } from '../bridge';
import type { Host } from '../cards/host';
import { Rules } from '../cards/rules';
import { rememberProfileOf } from '../start/choice';
import { useApp } from '../store';

export const windowHost: Host = {
  picture: ({ id }) => chaperone.cardPicture({ card: id }),
  async answer({ id, session }, answer) {
    await chaperone.answerCard({ card: id, answer });
    if ('remember' in answer) await rememberProfileOf(session);
  },
  pause: (session) => chaperone.pauseSession({ session }),
  resume: (session) => chaperone.handBack({ session }),
  stop: (session) => chaperone.stopSession({ session }),
  timesRaised: () => useApp.getState().timesRaised,
  CardExtra: Rules,
};
