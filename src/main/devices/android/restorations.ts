import { NEVER_ABORTS } from '../../system/never';
import type { Phone } from './adb/phone';
import { type Command, chain, onHangUp, sh } from './adb/quote';

const RESTORE_SECONDS = 5;

/** What must be undone on one phone. It outlives a session that ends with the phone unplugged. */
export class Restorations {
  readonly #undo = new Map<string, Command>();
  #waitingShell: AbortController | undefined;

  get pending(): boolean {
    return this.#undo.size > 0;
  }

  /** Call this before the change. Only the first call for a key reads the phone: that is the person's own value. */
  async before(key: string, wayBack: () => Promise<Command> | Command): Promise<Command> {
    const command = this.#undo.get(key) ?? (await wayBack());
    this.#undo.set(key, command);
    return command;
  }

  /** Notes a file of ours, with its path as the key. */
  file(path: string): void {
    this.#undo.set(path, sh`rm -f ${path}`);
  }

  forget(key: string): void {
    this.#undo.delete(key);
  }

  /** Leaves one shell waiting on the phone, which runs these if the connection closes. */
  runOnDisconnect(phone: Phone, commands: Command[]): void {
    if (this.#waitingShell) return;
    const shell = new AbortController();
    const ended = (): void => {
      if (this.#waitingShell === shell) this.#waitingShell = undefined;
    };
    this.#waitingShell = shell;
    phone.stream(onHangUp(commands), shell.signal, { onOutput() {} }).then(ended, ended);
  }

  async apply(phone: Phone): Promise<void> {
    this.#waitingShell?.abort();
    this.#waitingShell = undefined;
    const entries = [...this.#undo];
    if (entries.length === 0) return;
    const commands = entries.map(([, command]) => command);
    try {
      await phone.change(chain(commands, ';'), NEVER_ABORTS, { seconds: RESTORE_SECONDS });
      for (const [key] of entries) this.#undo.delete(key);
    } catch {
      // They stay pending, for when the phone is back.
    }
  }
}
