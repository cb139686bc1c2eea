import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import type { Frame } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { lookOf } from '../../ui/entry-status';
import { timeOfDay } from '../../ui/format';
import { useQuery } from '../../ui/hooks';
import { Loading, Notice } from '../../ui/status';
import { Sentence } from '../../ui/untrusted';

const ROW_HEIGHT = 30;

interface Props {
  left: string[];
  onChange(left: string[]): void;
}

function Steps({ frames, left, onChange }: Props & { frames: Frame[] }): ReactNode {
  const list = useRef<HTMLFieldSetElement>(null);
  const virtual = useVirtualizer({
    count: frames.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  return (
    <fieldset ref={list} className="step-picker" aria-label="Steps to leave out">
      <div style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const { id, summary, status, withdrawn, at } = frames[index] as Frame;
          return (
            <label key={id} className="row" style={{ top: start, height: ROW_HEIGHT }}>
              <input
                type="checkbox"
                checked={left.includes(id)}
                onChange={({ target }) => onChange(target.checked ? [...left, id] : left.filter((one) => one !== id))}
              />
              <span className="grow truncate">
                <Sentence>{summary.replaceAll('\n', ' ')}</Sentence>
              </span>
              <span className="muted small">
                {status && status !== 'done' && `${lookOf({ status, withdrawn })?.text} · `}
                {timeOfDay(at)}
              </span>
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}

export function StepPicker({ session, ...choice }: Props & { session: string }): ReactNode {
  const { value, error } = useQuery(() => chaperone.timelineFilmstrip({ session }), [session]);
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (!value) return <Loading>Reading the steps…</Loading>;
  return value.length > 0 ? <Steps frames={value} {...choice} /> : <p className="muted">This session has no steps.</p>;
}
