import { type ReactNode, useEffect, useState } from 'react';
import { messageOf } from '../../../shared/errors';
import type { Progress } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { attempt } from '../../ui/toasts';
import './evidence.css';

const ASK_EVERY_MS = 120;

interface Job {
  run(work: (job: string) => Promise<void>): void;
  /** Its name in the main process, while it runs. */
  id?: string;
  error?: string;
  cancel(): void;
}

/** Long work in the main process. */
export function useJob(): Job {
  const [{ id, error }, setState] = useState<Pick<Job, 'id' | 'error'>>({});
  return {
    id,
    error,
    run(work) {
      const job = crypto.randomUUID();
      setState({ id: job });
      work(job).then(
        () => setState({}),
        (failure) => setState({ error: messageOf(failure) }),
      );
    },
    cancel: () => id && attempt(chaperone.cancelJob({ job: id })),
  };
}

export function useProgress(job: string | undefined): Progress | undefined {
  const [progress, setProgress] = useState<Progress>();
  useEffect(() => {
    setProgress(undefined);
    if (!job) return;
    const timer = setInterval(() => attempt(chaperone.jobProgress({ job }).then(setProgress)), ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [job]);
  return progress;
}

export function JobProgress({ job, label }: { job: string; label: string }): ReactNode {
  const progress = useProgress(job);
  return (
    <progress className="job-progress" aria-label={label} value={progress?.done ?? 0} max={progress?.total || 1} />
  );
}
