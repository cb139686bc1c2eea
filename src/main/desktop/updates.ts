import type { AppUpdater } from 'electron-updater';
import { messageOf, PlainError } from '../../shared/errors';
import type { UpdateProgress } from '../../shared/requests/updates';

interface Parts {
  createUpdater(): Promise<AppUpdater>;
  inSession(): boolean;
  onReady(version: string): void;
}

/** Finds, downloads and installs a release. It does none of that while a session runs. */
export class Updates {
  progress: UpdateProgress = { stage: 'idle' };
  readonly #parts: Parts;
  #updater: AppUpdater | undefined;
  #round: AbortController | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get isFetching(): boolean {
    return this.#round !== undefined;
  }

  /** Starts a check, and a download if there is something newer. `progress` tells how it goes. */
  check(): void {
    this.#refuseInSession();
    if (this.isFetching || this.progress.stage === 'ready') return;
    this.#round = new AbortController();
    const { signal } = this.#round;
    this.progress = { stage: 'checking' };
    void this.#fetch(signal)
      .catch((error): UpdateProgress => (signal.aborted ? { stage: 'idle' } : failure(error)))
      .then((progress) => {
        this.progress = progress;
        this.#round = undefined;
        if (progress.stage === 'ready') this.#parts.onReady(progress.version);
      });
  }

  cancel(): void {
    this.#round?.abort();
  }

  install(): void {
    const updater = this.#updater;
    if (!updater || this.progress.stage !== 'ready') throw new PlainError('No update has been downloaded.');
    this.#refuseInSession();
    updater.once('error', (error) => {
      this.progress = failure(error);
    });
    updater.quitAndInstall(true, true);
  }

  async #fetch(signal: AbortSignal): Promise<UpdateProgress> {
    this.#updater ??= await this.#parts.createUpdater();
    signal.throwIfAborted();
    const updater = this.#updater;
    const found = await updater.checkForUpdates();
    signal.throwIfAborted();
    if (!found?.isUpdateAvailable) return { stage: 'current' };
    const { version } = found.updateInfo;
    this.progress = { stage: 'downloading', version };
    signal.addEventListener('abort', () => found.cancellationToken?.cancel());
    await updater.downloadUpdate(found.cancellationToken);
    return { stage: 'ready', version };
  }

  #refuseInSession(): void {
    if (this.#parts.inSession()) throw new PlainError('Chaperone does not update during a session. Stop it first.');
  }
}

/** Keeps the first line, since the updater's messages also list headers and stack traces. */
function failure(error: unknown): UpdateProgress {
  return { stage: 'failed', problem: messageOf(error).split('\n', 1).join('') };
}
