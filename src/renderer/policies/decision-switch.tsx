import { type ReactNode, useId } from 'react';
import { DECISIONS, type Decision } from '../../shared/verdict';
import { DECISION_WORDS } from './wording';
import './decision-switch.css';

interface Props {
  label: string;
  value: Decision;
  denyLabel?: string;
  onChange(value: Decision): void;
}

export function DecisionSwitch({ label, value, denyLabel, onChange }: Props): ReactNode {
  const group = useId();
  return (
    <div className="decision-switch" role="radiogroup" aria-label={label}>
      {DECISIONS.map((decision) => (
        <label key={decision} data-tone={DECISION_WORDS[decision].tone}>
          <input type="radio" name={group} checked={decision === value} onChange={() => onChange(decision)} />
          {(decision === 'deny' && denyLabel) || DECISION_WORDS[decision].label}
        </label>
      ))}
    </div>
  );
}
