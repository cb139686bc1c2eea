import { Check, CircleAlert, CircleSlash, CornerDownRight, type LucideIcon, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { StepState } from '../../shared/flow';
import { Button } from '../ui/button';
import { Spinner, type Tone } from '../ui/status';
import { Sentence } from '../ui/untrusted';
import './steps.css';

const LOOKS: Record<StepState, { tone: Tone; icon?: LucideIcon; text: string }> = {
  waiting: { tone: 'neutral', text: '' },
  running: { tone: 'accent', text: 'Running' },
  done: { tone: 'good', icon: Check, text: 'Done' },
  excused: { tone: 'neutral', icon: CircleSlash, text: 'Optional, and did not match' },
  skipped: { tone: 'neutral', icon: CornerDownRight, text: 'Skipped' },
  stopped: { tone: 'warning', icon: CircleAlert, text: 'Stopped here' },
};

interface Props {
  steps: { text: string; state?: StepState; number?: string; depth?: number }[];
  /** Scrolls by itself in a short box, and keeps this step in view. */
  follow?: number;
  /** Given the step's number. */
  onDelete?(step: number): void;
}

export function StepList({ steps, follow, onDelete }: Props): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  // Only this box scrolls: a card above it must stay where it is.
  useEffect(() => {
    const box = list.current;
    const row = follow === undefined ? undefined : box?.children[follow];
    if (box && row instanceof HTMLElement)
      box.scrollTo({ top: row.offsetTop - box.clientHeight / 2 + row.clientHeight / 2 });
  }, [follow]);
  const isShort = follow !== undefined;
  return (
    <ol
      ref={list}
      className="flow-steps"
      aria-label="Steps"
      data-short={isShort || undefined}
      tabIndex={isShort ? 0 : undefined}
    >
      {steps.map(({ text, state = 'waiting', depth = 0, ...step }, at) => {
        const { tone, icon: Icon, text: word } = LOOKS[state];
        const number = step.number ?? `${at + 1}`;
        const isOwn = /^\d+$/.test(number);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a step has no identity but its place
          <li key={at} data-tone={tone} data-state={state} aria-current={state === 'running' ? 'step' : undefined}>
            <span className="flow-step-number" style={{ marginInlineStart: Math.min(depth, 6) * 20 }}>
              {number}
            </span>
            <span className="grow">
              <Sentence>{text}</Sentence>
            </span>
            <span className="visually-hidden">{word}</span>
            {state === 'running' ? <Spinner /> : Icon && <Icon />}
            {onDelete && isOwn && (
              <Button
                variant="quiet"
                size="small"
                icon={X}
                aria-label={`Delete step ${number}`}
                onPress={() => onDelete(Number(number))}
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function LeftOut({ notes }: { notes: string[] }): ReactNode {
  return notes.map((note) => (
    <p key={note} className="flow-left-out small">
      <CircleAlert />
      <Sentence>{note}</Sentence>
    </p>
  ));
}
