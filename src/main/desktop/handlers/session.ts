import { MessageChannelMain } from 'electron';
import type { MirrorPortMessage } from '../../../shared/ipc';
import type { Handlers } from '../../../shared/requests/request';
import type { sessionRequests } from '../../../shared/requests/session';
import { feedMirror } from '../mirror-port';
import type { Services } from '../services';
import { runSample } from './sample';

const RECENT_ENTRIES = 40;

export function sessionHandlers(services: Services): Handlers<typeof sessionRequests> {
  const { supervisor, profiles } = services.host;
  const feeds = new WeakMap<object, () => void>();
  let sample: Promise<void> | undefined;
  return {
    startSession: async ({ device, profile, installHelper }) => {
      await supervisor.start({ deviceId: device, profile: profiles.load(profile), mode: 'window', installHelper });
    },
    runSampleAgent: () => {
      sample ??= runSample(services.host).finally(() => {
        sample = undefined;
      });
      return sample;
    },
    overview: () => supervisor.overview(),
    listProfiles: () => profiles.list(),
    assignAgent: ({ agent, session }) => supervisor.assign(agent, session),
    declineSession: ({ agent }) => supervisor.sessionRequests.decline(agent),
    pauseSession: ({ session }) => supervisor.session(session).pause(),
    handBack: ({ session, message }) => supervisor.session(session).handBack(message),
    stopSession: ({ session }) => supervisor.session(session).stop(),
    switchProfile: ({ session, profile }) => supervisor.session(session).switchProfile(profiles.load(profile)),
    revokeGrant: ({ session, grant }) => supervisor.session(session).revokeGrant(grant),
    undoRule: ({ session, rule }) => supervisor.session(session).cardRules.undo(rule),
    answerCard: ({ card, answer }) => void supervisor.answer(card, answer),
    cardPicture: ({ card }) => supervisor.cardPicture(card),
    recentActivity: ({ session }) => services.reader.search({ session, limit: RECENT_ENTRIES }),
    manualInput: ({ session, input }) => supervisor.session(session).manualInput(input),
    openMirror: ({ session }) => {
      const { mirror } = supervisor.session(session);
      const { port1, port2 } = new MessageChannelMain();
      feeds.get(mirror)?.();
      feeds.set(mirror, feedMirror(mirror, port1));
      services.window.webContents.postMessage('mirror-port', { mirrorOf: session } satisfies MirrorPortMessage, [
        port2,
      ]);
    },
  };
}
