import { messageOf, Refusal } from '../../shared/errors';
import type { Recorder, Recording } from '../devices/device';
import { needsTree } from '../observe/blocking';
import type { Observation, Observer } from '../observe/observer';
import type { ActionOf } from '../policy/action';
import type { SessionParts } from './context';

const CHECK_EVERY_MS = 250;

type Limits = ActionOf<'record-screen'>['limits'];
type Parts = Pick<SessionParts, 'leases' | 'filter' | 'journal' | 'stopped' | 'changed'>;

/** A session's screen recording. Only frames that came before a clean check of the screen are kept. */
export class ScreenRecording {
  readonly #parts: Parts;
  #current: { stop: AbortController; report: Promise<string>; running: boolean } | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get running(): boolean {
    return this.#current?.running ?? false;
  }

  /** Throws where a recording may not start. */
  checkStart({ hasCovers }: Observation): void {
    if (this.running) throw new Refusal('failed', 'A recording is already running. Stop it first.');
    if (this.#parts.filter.hasSecretOnPhone) {
      throw new Refusal('denied', 'A password or secret was typed in this session, and a video could not hide it.');
    }
    if (hasCovers) throw new Refusal('denied', 'Something private is showing, and a video could not hide it.');
  }

  /** `observer` is that of the agent which starts it, so that its ceiling holds for the video too. */
  async start(
    recorder: Recorder,
    limits: Limits,
    observer: Observer,
    judged: Observation,
    signal: AbortSignal,
  ): Promise<void> {
    const recording = await recorder.start(limits, signal);
    const stop = new AbortController();
    const watched = this.#watch(recording, limits, observer, judged, stop.signal);
    const report = watched.then((why) => this.#save(recording, why));
    const current = { stop, report, running: true };
    this.#current = current;
    this.#parts.changed();
    void report.then(() => {
      current.running = false;
      this.#parts.changed();
    });
  }

  /** Ends the recording, unless it ended by itself, and says what became of it. */
  async finish(): Promise<string | undefined> {
    const current = this.#current;
    current?.stop.abort();
    const report = await current?.report;
    if (this.#current === current) this.#current = undefined;
    return report;
  }

  /** Resolves with why the recording must end. */
  async #watch(
    recording: Recording,
    { seconds }: Limits,
    observer: Observer,
    judged: Observation,
    stop: AbortSignal,
  ): Promise<string> {
    const { leases, filter, stopped } = this.#parts;
    const endsAt = performance.now() + seconds * 1000;
    // What is in front is checked all the time, and what it says whenever an agent reads it.
    const read = { cleanAt: performance.now(), isPrivate: false };
    using _listening = observer.listen(({ hasCovers }, beganAt) => {
      read.isPrivate ||= hasCovers;
      if (!read.isPrivate) read.cleanAt = beganAt;
    });
    for (;;) {
      const checkedAt = performance.now();
      const isLast = stop.aborted || checkedAt >= endsAt;
      const depth = isLast && !leases.personHadPhoneSince(judged) ? 'current' : 'state';
      const observation = await observer
        .look(depth, stopped)
        .then((glance) => (depth === 'state' && needsTree(glance.screen) ? observer.look('reread', stopped) : glance))
        .catch(() => undefined);
      if (!observation) return 'The recording ended because the phone could no longer be watched.';
      if (leases.personHadPhoneSince(judged))
        return 'The recording ended because the person took the phone or paused the session.';
      if (filter.hasSecretOnPhone) return 'The recording ended because a password or secret was typed.';
      if (read.isPrivate || observation.hidden || observation.hasCovers || observation.pictureProblem)
        return 'The recording ended because a blocked app or private content came on the screen.';
      recording.keepUntil(Math.min(checkedAt, read.cleanAt));
      if (isLast)
        return stop.aborted ? 'The recording was stopped.' : `The recording reached its limit of ${seconds} s.`;
      await new Promise((resolve) => setTimeout(resolve, stop.aborted ? 0 : CHECK_EVERY_MS));
    }
  }

  async #save(recording: Recording, why: string): Promise<string> {
    try {
      const video = await recording.finish();
      if (!video) return `${why} It had no frames to keep.`;
      const summary = `${why} It is ${video.seconds.toFixed(1)} s long.`;
      return `${summary} It is part of the record, at ${this.#parts.journal.attach(summary, { kind: 'recording', data: video.mp4 })}`;
    } catch (error) {
      return `${why} It could not be saved: ${messageOf(error)}`;
    }
  }
}
