import { type KeyboardEvent, type PointerEvent, type ReactNode, type RefCallback, useCallback, useState } from 'react';
import type { Frame } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';
import { lookOf, STATUS_LOOKS } from '../../ui/entry-status';
import { timeOfDay } from '../../ui/format';
import { Sentence } from '../../ui/untrusted';
import { placeAfterKey } from '../keys';
import { pick } from '../state';
import { partsOf } from '../step-id';
import { Picture } from './picture';
import { cellsOf, placeAt, toneOf } from './strip';
import './filmstrip.css';

const FRAME_WIDTH = 32;
/** Frames narrow this far to fit. Beyond that, one picture stands for several steps. */
const NARROWEST = 20;
const MARK_WIDTH = 4;

const pictureOf = ({ before, after }: Frame): string | undefined => before ?? after;
const caption = (frame: Frame): string => `${(lookOf(frame) ?? STATUS_LOOKS.pending).text} · ${timeOfDay(frame.at)}`;

function useWidth(): [number, RefCallback<HTMLElement>] {
  const [width, setWidth] = useState(0);
  const watch = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [width, watch];
}

function Cells({ frames, width, sampled }: { frames: Frame[]; width: number; sampled: boolean }): ReactNode {
  return (
    <>
      <div className="film-frames" aria-hidden>
        {cellsOf(frames, sampled ? Math.floor(width / FRAME_WIDTH) : frames.length).map((cell, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a cell keeps its last picture while the session grows
          <Picture key={place} id={cell.map(pictureOf).find(Boolean)} alt="" />
        ))}
      </div>
      <div className="film-marks">
        {cellsOf(frames, Math.floor(width / MARK_WIDTH)).map((cell) => (
          <span key={cell[0]?.id} data-tone={toneOf(cell)} />
        ))}
      </div>
    </>
  );
}

function Preview({ frame, centre }: { frame: Frame; centre: number }): ReactNode {
  return (
    <div className="film-preview popover" style={{ left: `clamp(80px, ${centre}px, 100% - 80px)` }} aria-hidden>
      <Picture id={pictureOf(frame)} alt="" target={frame.target?.area} risky={isRiskyEffect(frame.effect)} />
      <p className="two-lines small">
        <Sentence>{frame.summary}</Sentence>
      </p>
      <p className="muted small truncate">{caption(frame)}</p>
    </div>
  );
}

/** A whole session at a glance: point to preview, and press or drag to go there. */
export function Filmstrip({ frames, shown }: { frames: Frame[]; shown: string }): ReactNode {
  const [room, watch] = useWidth();
  const [pointed, setPointed] = useState<number>();
  const count = frames.length;
  const width = Math.min(room, count * FRAME_WIDTH);
  const sampled = width < count * NARROWEST;
  // An entry that is not an action takes the position of the last action before it.
  const place = Math.max(
    0,
    frames.findLastIndex(({ id }) => partsOf(id).seq <= partsOf(shown).seq),
  );
  const frame = frames[place] as Frame;
  const previewed = frames[pointed ?? -1];
  const centreOf = (at: number): number => ((at + 0.5) * width) / count;
  const goTo = (at: number): void => pick((frames[at] as Frame).id);

  function point(event: PointerEvent): void {
    const at = placeAt((event.clientX - event.currentTarget.getBoundingClientRect().left) / width, count);
    if (event.type === 'pointerdown' && event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
    const dragging = event.currentTarget.hasPointerCapture(event.pointerId);
    setPointed(dragging ? undefined : at);
    if (dragging) goTo(at);
  }

  function move(event: KeyboardEvent): void {
    const at = placeAfterKey(event.key, place, count, 'Up');
    if (at === undefined) return;
    event.preventDefault();
    setPointed(undefined);
    goTo(at);
  }

  return (
    <div className="film row">
      <div className="film-room grow" ref={watch}>
        <div
          className="film-strip"
          style={{ width }}
          role="slider"
          tabIndex={0}
          aria-label="Filmstrip"
          aria-valuemin={1}
          aria-valuemax={count}
          aria-valuenow={place + 1}
          aria-valuetext={`${place + 1} of ${count}: ${frame.summary}. ${caption(frame)}`}
          onPointerDown={point}
          onPointerMove={point}
          onPointerLeave={() => setPointed(undefined)}
          onKeyDown={move}
        >
          <Cells frames={frames} width={width} sampled={sampled} />
          <span
            className="film-cursor"
            data-near={frame.id !== shown || undefined}
            style={{ left: centreOf(place), width: sampled ? 0 : width / count }}
          />
        </div>
        {previewed && <Preview frame={previewed} centre={centreOf(pointed ?? 0)} />}
      </div>
      <p className="film-place muted small" style={{ minWidth: `${count.toLocaleString().length + 3}ch` }} aria-hidden>
        <b>{(place + 1).toLocaleString()}</b> of {count.toLocaleString()}
      </p>
    </div>
  );
}
