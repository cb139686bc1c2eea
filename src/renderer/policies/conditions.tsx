import { type ReactNode, useId } from 'react';
import { RULE_TOOLS, type Rule } from '../../shared/profile';
import TOOL_WORDS from '../../shared/rule-tools.json';
import { KIND_WORDS } from '../../shared/rule-words';
import { EFFECTS } from '../../shared/verdict';
import { EFFECT_WORDS } from '../ui/effects';
import type { ListEffect } from './app-entries';
import { AppList } from './app-list';
import { FieldProblems } from './checked-field';
import { asOneEntry, ListField, type ListFieldProps } from './list-field';

export type Condition = Exclude<keyof Rule, 'decision' | 'reason'>;

function Ticks(props: ListFieldProps & { options: (readonly [value: string, label: string])[] }): ReactNode {
  const { label, options, entries, problems, onChange } = props;
  const id = useId();
  return (
    <fieldset className="field" aria-labelledby={`${id}-label`} aria-describedby={id}>
      <span id={`${id}-label`} className="field-label">
        {label}
      </span>
      <div className="ticks">
        {options.map(([value, text]) => (
          <label key={value} className="row">
            <input
              type="checkbox"
              checked={entries.includes(value)}
              aria-invalid={problems.length > 0}
              onChange={({ target }) =>
                onChange(target.checked ? [...entries, value] : entries.filter((other) => other !== value))
              }
            />
            {text}
          </label>
        ))}
      </div>
      <FieldProblems id={id} problems={problems} />
    </fieldset>
  );
}

const KIND_TICKS = Object.entries(KIND_WORDS).map(
  ([kind, { verb }]) => [kind, verb.charAt(0).toUpperCase() + verb.slice(1)] as const,
);

/** What a rule can match on, in the order of the form. */
export const CONDITIONS: {
  key: Condition;
  label: string;
  Input(props: ListFieldProps & { effect: ListEffect }): ReactNode;
}[] = [
  { key: 'kinds', label: 'Risky action', Input: (props) => <Ticks {...props} options={KIND_TICKS} /> },
  {
    key: 'labels',
    label: 'Words on the control',
    Input: (props) => (
      <ListField {...props} split={asOneEntry} placeholder="Such as Delete account, in any letter case" />
    ),
  },
  { key: 'apps', label: 'App', Input: AppList },
  {
    key: 'hosts',
    label: 'Website',
    Input: (props) => <ListField {...props} placeholder="Such as example.com or *.example.com" />,
  },
  {
    key: 'effects',
    label: 'Kind of action',
    Input: (props) => <Ticks {...props} options={EFFECTS.map((effect) => [effect, EFFECT_WORDS[effect].label])} />,
  },
  {
    key: 'tools',
    label: 'What the agent does',
    Input: (props) => <Ticks {...props} options={RULE_TOOLS.map((tool) => [tool, TOOL_WORDS[tool]])} />,
  },
];
