interface FieldOptions {
  password?: boolean;
  /** What Enter does. Without it, Enter moves to the next field. */
  onSubmit?: () => void;
}

/** The state of one text field. It is edited by code point, so one delete removes a whole emoji. */
export class Field {
  /** A password that the app shows in clear. */
  revealed = false;
  #characters: string[] = [];
  #caret = 0;
  #allSelected = false;

  constructor(
    readonly hint: string,
    readonly options: FieldOptions = {},
  ) {}

  get text(): string {
    return this.#characters.join('');
  }

  set text(text: string) {
    this.#characters = [...text];
    this.moveCaret(Infinity);
  }

  get masked(): boolean {
    return !!this.options.password && !this.revealed;
  }

  get shown(): string {
    return this.masked ? '•'.repeat(this.text.length) : this.text;
  }

  get selection(): string {
    return this.#allSelected && !this.masked ? this.text : '';
  }

  insert(text: string): void {
    if (this.#allSelected) this.text = '';
    const added = [...text];
    this.#characters = [...this.#characters.slice(0, this.#caret), ...added, ...this.#characters.slice(this.#caret)];
    this.#caret += added.length;
  }

  erase(side: 'before' | 'after'): void {
    if (this.#allSelected) this.text = '';
    else if (side === 'after') this.#characters.splice(this.#caret, 1);
    else if (this.#caret > 0) this.#characters.splice(--this.#caret, 1);
  }

  moveCaret(by: number): void {
    this.#allSelected = false;
    this.#caret = Math.max(0, Math.min(this.#characters.length, this.#caret + by));
  }

  selectAll(): void {
    this.#allSelected = true;
  }
}
