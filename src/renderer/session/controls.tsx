import { OctagonX, Pause, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { attempt } from '../ui/toasts';
import { HOLD_WORDS } from './hold-notice';

export function SessionState({ session: { problem, hold, recording } }: { session: SessionView }): ReactNode {
  const running = { tone: 'good', state: 'Running' };
  const { tone, state } = problem ? { tone: 'danger', state: 'Halted' } : hold ? HOLD_WORDS[hold] : running;
  return (
    <span className="bar-state small" role="status" data-tone={tone}>
      {state}
      {recording && <span data-tone="danger"> · Recording</span>}
    </span>
  );
}

/** `name` is given while several sessions run, and goes into the buttons' accessible names. */
export function PauseAndStop({ session: { id, hold }, name }: { session: SessionView; name?: string }): ReactNode {
  const which = { session: id };
  const look = (verb: string) =>
    ({ children: verb, 'aria-label': name && `${verb} ${name}`, size: name ? 'small' : undefined }) as const;
  return (
    <>
      {hold === 'paused' || hold === 'denials' ? (
        <Button
          {...look('Continue')}
          variant="primary"
          icon={Play}
          onPress={() => attempt(chaperone.handBack(which))}
        />
      ) : (
        <Button
          {...look('Pause')}
          icon={Pause}
          isDisabled={hold === 'takeover'}
          onPress={() => attempt(chaperone.pauseSession(which))}
        />
      )}
      <Button {...look('Stop')} variant="danger" icon={Square} onPress={() => attempt(chaperone.stopSession(which))} />
    </>
  );
}

export function StopAll({ size }: { size?: 'small' }): ReactNode {
  return (
    <Button variant="danger" size={size} icon={OctagonX} onPress={() => attempt(chaperone.stopAll())}>
      Stop all
    </Button>
  );
}
