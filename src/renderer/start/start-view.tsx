import { Bot } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ConnectAgent } from '../agents/connect-agent';
import { chaperone } from '../bridge';
import { WhileAway } from '../session/away';
import { showView, useApp } from '../store';
import { SetAsideNotice } from '../timeline/evidence/set-aside';
import { AgentName } from '../ui/agent-name';
import { Button } from '../ui/button';
import { Choice } from '../ui/fields';
import { useOnReturn, useQuery, useTask } from '../ui/hooks';
import { Page } from '../ui/page';
import { Notice } from '../ui/status';
import { chooseProfile, chosen, useChoice } from './choice';
import { Devices } from './devices';
import { EndedNotice } from './ended';
import { Profiles } from './profiles';
import { SelfTestOffer } from './selftest';
import { SessionRequestCard } from './session-request';
import './start.css';

function WaitingAgents(): ReactNode {
  const [first, ...others] = useApp((state) => state.overview.agents).filter((agent) => !agent.session);
  if (!first) return null;
  const title = (
    <>
      <AgentName name={first.name} keyPreview={first.key} />{' '}
      {others.length > 0 ? `and ${others.length} more are` : 'is'} waiting for a session
    </>
  );
  return (
    <Notice tone="accent" icon={Bot} title={title}>
      {!first.key && 'Its name is self-declared. '}No agent can see or touch a phone until you give it one.
    </Notice>
  );
}

export function StartView(): ReactNode {
  const list = useApp((state) => state.devices);
  const profiles = useQuery(() => chaperone.listProfiles(), []);
  const inUse = useApp((state) => state.overview.sessions).map(({ device }) => device.id);
  const setAside = useApp((state) => state.about?.setAside);
  const requests = useApp((state) => state.overview.sessionRequests);
  const choice = chosen(useChoice(), profiles.value?.map(({ id }) => id) ?? [], requests.length > 0);
  const [helperOn, setHelperOn] = useState<string>();
  const task = useTask();
  // A profile file may have been mended in an editor meanwhile.
  useOnReturn(profiles.reload);

  // A phone that has gone is not replaced by another: the person picks again.
  const device = list?.devices.find(
    ({ id, state }) => id === choice.device && state === 'ready' && !inUse.includes(id),
  );
  const profile = profiles.value?.find(({ id, problem }) => id === choice.profile && !problem);
  const installHelper = device !== undefined && helperOn === device.id;
  const start =
    device &&
    profile &&
    (() => task.run(() => chaperone.startSession({ device: device.id, profile: profile.id, installHelper })));

  return (
    <>
      <Page
        title={inUse.length > 0 ? 'Another session' : 'New session'}
        description="Pick the one phone that agents may use, and what they must ask you first."
      >
        {setAside && <SetAsideNotice folder={setAside} />}
        <EndedNotice />
        {requests.length === 0 && <WaitingAgents />}
        {requests.map((request) => (
          <SessionRequestCard
            key={request.id}
            request={request}
            phone={device?.model}
            profile={profile}
            onStart={task.pending ? undefined : start}
          />
        ))}
        <WhileAway />
        <div className="start-columns">
          <div className="start-column">
            <Devices
              list={list}
              inUse={inUse}
              chosen={device?.id}
              onChoose={(id) => useChoice.setState({ device: id })}
            />
            {device?.takesHelper && !device.simulated && (
              <div className="panel rows">
                <Choice
                  type="checkbox"
                  label="Install the snapshot helper on this phone"
                  checked={installHelper}
                  onChange={(checked) => setHelperOn(checked ? device.id : undefined)}
                >
                  Agents read the screen faster with it. It is a 37 KB open-source app, and opens no port.
                </Choice>
              </div>
            )}
            {device && device.id !== 'demo' && <SelfTestOffer device={device} />}
            <ConnectAgent />
          </div>
          <Profiles profiles={profiles.value} error={profiles.error} chosen={profile?.id} onChoose={chooseProfile} />
        </div>
      </Page>
      <div className="start-footer">
        {task.error && (
          <Notice tone="danger" title="The session could not start">
            {task.error}
          </Notice>
        )}
        <div className="row">
          {inUse.length > 0 && (
            <Button size="large" onPress={() => showView('session')}>
              Cancel
            </Button>
          )}
          <Button variant="primary" size="large" isDisabled={!start} isPending={task.pending} onPress={start}>
            Start session
          </Button>
        </div>
      </div>
    </>
  );
}
