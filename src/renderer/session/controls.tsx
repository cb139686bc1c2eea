import { Pause, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionView } from '../../shared/session';
import { useHost } from '../cards/host';
import { Button } from '../ui/button';
import { attempt } from '../ui/toasts';
import { HOLD_WORDS } from './hold-words';
import './controls.css';

type Session = Pick<SessionView, 'id' | 'hold'> & Partial<Pick<SessionView, 'problem' | 'recording'>>;

export function SessionState({ session: { problem, hold, recording } }: { session: Session }): ReactNode {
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
export function PauseAndStop({ session: { id, hold }, name }: { session: Session; name?: string }): ReactNode {
  const host = useHost();
  const look = (verb: string) =>
    ({ children: verb, 'aria-label': name && `${verb} ${name}`, size: name ? 'small' : undefined }) as const;
  return (
    <>
      {hold === 'paused' || hold === 'denials' ? (
        <Button {...look('Continue')} variant="primary" icon={Play} onPress={() => attempt(host.resume(id))} />
      ) : (
        <Button
          {...look('Pause')}
          icon={Pause}
          isDisabled={hold === 'takeover'}
          onPress={() => attempt(host.pause(id))}
        />
      )}
      <Button {...look('Stop')} variant="danger" icon={Square} onPress={() => attempt(host.stop(id))} />
    </>
  );
}
