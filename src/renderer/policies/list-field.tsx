import { X } from 'lucide-react';
import { type FocusEvent, type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { Button } from '../ui/button';
import { Untrusted } from '../ui/untrusted';
import { type FieldProblem, FieldProblems } from './checked-field';
import './list-field.css';

export interface ListFieldProps {
  label: string;
  hint?: string;
  entries: string[];
  problems: FieldProblem[];
  onChange(entries: string[]): void;
}

interface Props extends ListFieldProps {
  placeholder: string;
  /** Divides what was typed into entries. Without it, spaces and commas separate them. */
  split?(typed: string): string[];
  /** Told of the entries that have just been typed. */
  onTyped?(entries: string[]): void;
  /** Entries that can be saved, but may not do what the person expects. `notes` says why. */
  flagged?: string[];
  notes?: ReactNode;
  /** A friendlier name, shown before an entry. */
  nameOf?(entry: string): string | undefined;
  /** Another way to add, such as a picker. */
  children?: ReactNode;
}

/** For entries that can hold spaces and commas. */
export const asOneEntry = (typed: string): string[] => [typed.trim()];

/** A list of short texts. What is typed joins it on Enter or on leaving the field, right or wrong, so none is lost. */
export function ListField(props: Props): ReactNode {
  const { label, hint, entries, problems, onChange, nameOf } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');

  function add(): void {
    const added = (props.split?.(typed) ?? typed.split(/[\s,;]+/)).filter(Boolean);
    setTyped('');
    if (added.length === 0) return;
    onChange([...new Set([...entries, ...added])]);
    props.onTyped?.(added);
  }

  function onBlur({ relatedTarget }: FocusEvent): void {
    // A list that grew now would move a button out from under the pointer, and its press would be lost.
    if (relatedTarget?.matches('button:active')) window.addEventListener('pointerup', add, { once: true });
    else add();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    add();
  }

  function remove(entry: string): void {
    onChange(entries.filter((other) => other !== entry));
    input.current?.focus();
  }

  return (
    <fieldset className="field" aria-labelledby={`${id}-label`}>
      <label id={`${id}-label`} htmlFor={id} className="field-label">
        {label}
      </label>
      <div className="entry-line">
        <div className="entry-box input" data-invalid={problems.length > 0 || undefined}>
          {[...new Set(entries)].map((entry) => (
            <span
              key={entry}
              className="entry"
              data-flagged={props.flagged?.includes(entry) || undefined}
              data-wrong={problems.some((at) => at.entry === entry) || undefined}
            >
              <span>
                {nameOf?.(entry) && (
                  <strong>
                    <Untrusted>{nameOf(entry) ?? ''}</Untrusted>{' '}
                  </strong>
                )}
                <Untrusted>{entry}</Untrusted>
              </span>
              <Button
                variant="quiet"
                size="small"
                icon={X}
                aria-label={`Remove ${entry}`}
                onPress={() => remove(entry)}
              />
            </span>
          ))}
          <input
            id={id}
            ref={input}
            dir="auto"
            value={typed}
            placeholder={entries.length > 0 ? 'Add another' : props.placeholder}
            aria-invalid={problems.length > 0}
            aria-describedby={`${id}-problems ${id}-notes ${id}-hint`}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={onKeyDown}
            onBlur={onBlur}
          />
        </div>
        {props.children}
      </div>

      <p id={`${id}-hint`} className="muted small" hidden={!hint}>
        {hint}
      </p>
      <FieldProblems id={`${id}-problems`} problems={problems} />
      <div id={`${id}-notes`} className="entry-notes" aria-live="polite">
        {props.notes}
      </div>
    </fieldset>
  );
}
