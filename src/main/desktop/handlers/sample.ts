import { DEFAULT_PROFILE } from '../../../shared/profile';
import type { Host } from '../../app/host';

const DEMO = { id: 'demo', model: 'Demo phone' };

async function demoSession({ supervisor, profiles }: Host): Promise<string> {
  const running = supervisor.overview().sessions.find(({ device }) => device.id === DEMO.id);
  if (running) return running.id;
  const profile = profiles.load(DEFAULT_PROFILE);
  return (await supervisor.start({ deviceId: DEMO.id, profile, mode: 'window', installHelper: false })).id;
}

/** Runs the sample agent to its end. Its key is for the demo phone alone, so it can be given no other. */
export async function runSample(host: Host): Promise<void> {
  const { supervisor, keys, bridge } = host;
  const { runSampleAgent, SAMPLE_AGENT_NAME } = await import('../../app/sample-agent');
  const session = await demoSession(host);
  await keys.lend({ name: SAMPLE_AGENT_NAME, devices: [DEMO] }, async (secret) => {
    const preview = keys.identify(secret)?.preview;
    // An agent joins by itself only while there is one session.
    const assignWhenConnected = (): void => {
      const { agents, sessions } = supervisor.overview();
      const agent = agents.find(({ key }) => key === preview);
      if (!agent) return;
      supervisor.events.off('change', assignWhenConnected);
      if (sessions.some(({ id }) => id === session)) supervisor.assign(agent.id, session);
    };
    // After Stop, its next call would ask the person for a new session.
    const declineItsRequest = (): void => {
      const request = supervisor.sessionRequests.views().find(({ key }) => key === preview);
      if (request) supervisor.sessionRequests.decline(request.id);
    };
    supervisor.events.on('change', assignWhenConnected).on('change', declineItsRequest);
    await runSampleAgent({ ...bridge, env: { ...bridge.env, CHAPERONE_KEY: secret } }).finally(() =>
      supervisor.events.off('change', assignWhenConnected).off('change', declineItsRequest),
    );
  });
}
