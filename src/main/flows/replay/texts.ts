import { sourceOn } from '../../policy/privacy/provenance';
import { focusedField } from '../../screen/query/target';
import type { Of } from '../format/commands';
import { type Driver, failure, SETTLING_MS, StepFailure } from './driver';
import type { Lookup } from './lookup';

/** A flow's typing, erasing and copying. As in Maestro, what is copied never reaches the phone's clipboard. */
export class Texts {
  readonly #driver: Driver;
  readonly #lookup: Lookup;

  constructor(driver: Driver, lookup: Lookup) {
    this.#driver = driver;
    this.#lookup = lookup;
  }

  async type(text: string): Promise<void> {
    if (text === '') return;
    this.#lookup.typed.add(text);
    await this.#driver.call('type', { text });
  }

  async read({ selector, timeoutMs }: Of<'copy'>): Promise<string> {
    const { node, observation } = await this.#driver.locate(this.#lookup.search(selector, timeoutMs));
    if (node.hides.texts) throw failure('That text is hidden, so a flow cannot copy it.');
    const text = node.open.texts.find(Boolean) ?? '';
    const { provenance, device } = this.#driver.context;
    provenance.saw(sourceOn(observation.screen, device), [text]);
    return text;
  }

  async erase(count: number): Promise<void> {
    const { screen, raw } = await this.#driver.pause('Wait for a field to have the focus', SETTLING_MS, (now) =>
      Boolean(focusedField(now.screen)),
    );
    const field = focusedField(screen);
    // Some toolkits never report the focus, and then the keyboard is the only sign of a field.
    const hasKeyboard = screen.state.windows.some(({ kind }) => kind === 'keyboard');
    const length = field ? (raw.lengthOf(field) ?? 0) : hasKeyboard ? count : 0;
    if (length === 0) return;
    if (field && length <= count) {
      return this.#driver.call('type', { clear: true }).catch((error: unknown) => {
        // Where the phone reports no hint, an empty field's placeholder passes for text that would not go.
        const result = error instanceof StepFailure ? error.result : undefined;
        const isUnchanged =
          result?.status === 'failed' && result.action && result.after?.raw.lengthOf(field) === length;
        if (!isUnchanged || field.label !== '') throw error;
      });
    }
    for (let erased = 0; erased < count; erased++) await this.#driver.call('press', { key: 'delete' });
  }
}
