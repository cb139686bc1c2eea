import { ChevronDown, ChevronRight, Minus, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Rule } from '../../shared/profile';
import { Button, IconButton } from '../ui/button';
import { Section } from '../ui/page';
import { Badge, Notice } from '../ui/status';
import { Sentence } from '../ui/untrusted';
import { SavedAppWarnings } from './app-check';
import type { ListEffect } from './app-entries';
import { CheckedField, FieldProblems } from './checked-field';
import { CONDITIONS, type Condition } from './conditions';
import { DecisionSwitch } from './decision-switch';
import type { Form } from './form-parts';
import { useAppName } from './phone-apps';
import { type Problem, problemsAt } from './problems';
import { cautionFor, DECISION_WORDS, describeRule } from './wording';

interface RuleProps {
  rule: Rule;
  /** Its own, each with a field such as "hosts". */
  problems: Problem[];
  onChange(rule: Rule): void;
}

const effectOf = ({ decision }: Rule): ListEffect => (decision === 'allow' ? 'allows' : 'restricts');

function RuleForm({ rule, problems, onChange }: RuleProps): ReactNode {
  const unused = CONDITIONS.filter(({ key }) => !rule[key]);
  const caution = cautionFor(rule);
  const form = useRef<HTMLDivElement>(null);

  function addCondition(key: Condition): void {
    flushSync(() => onChange({ ...rule, [key]: [] }));
    form.current?.querySelector<HTMLElement>(`[data-condition="${key}"] input`)?.focus();
  }

  return (
    <div ref={form} className="rule-form stack">
      <div className="row">
        <DecisionSwitch
          label="Decision"
          value={rule.decision}
          onChange={(decision) => onChange({ ...rule, decision })}
        />
        <span className="muted">{unused.length === CONDITIONS.length ? 'always' : 'when each of these matches'}</span>
      </div>
      {CONDITIONS.filter(({ key }) => rule[key]).map(({ key, label, Input }) => (
        <div key={key} className="rule-condition" data-condition={key}>
          <Input
            label={label}
            effect={effectOf(rule)}
            entries={rule[key] ?? []}
            problems={problemsAt(problems, key)}
            onChange={(entries) => onChange({ ...rule, [key]: entries })}
          />
          <IconButton label={`Drop “${label}”`} icon={Minus} onPress={() => onChange({ ...rule, [key]: undefined })} />
        </div>
      ))}
      {unused.length > 0 && (
        <fieldset className="rule-more row" aria-label="Add a condition">
          {unused.map(({ key, label }) => (
            <Button key={key} size="small" icon={Plus} onPress={() => addCondition(key)}>
              {label}
            </Button>
          ))}
        </fieldset>
      )}
      {caution && <Notice tone="warning">{caution}</Notice>}
      <CheckedField
        label="Reason"
        placeholder="Optional. Shown on the card, and to the agent"
        value={rule.reason ?? ''}
        problems={problemsAt(problems, 'reason')}
        onChange={(reason) => onChange({ ...rule, reason: reason || undefined })}
      />
    </div>
  );
}

interface RowProps extends RuleProps {
  name: string;
  open: boolean;
  onToggle(): void;
  onRemove(): void;
}

function RuleRow({ name, open, onToggle, onRemove, ...props }: RowProps): ReactNode {
  const nameOf = useAppName();
  const { rule } = props;
  return (
    <fieldset aria-label={name}>
      <div className="row">
        <Button
          variant="quiet"
          icon={open ? ChevronDown : ChevronRight}
          aria-label={`Edit ${name.toLowerCase()}`}
          aria-expanded={open}
          onPress={onToggle}
        />
        <Badge tone={DECISION_WORDS[rule.decision].tone}>{name}</Badge>
        <div className="grow">
          <Sentence>{describeRule(rule, (app) => nameOf(app) ?? app)}</Sentence>
          {!open && rule.apps && <SavedAppWarnings entries={rule.apps} effect={effectOf(rule)} />}
        </div>
        <IconButton label={`Remove ${name.toLowerCase()}`} icon={Trash2} onPress={onRemove} />
      </div>
      {open && <RuleForm {...props} />}
    </fieldset>
  );
}

function problemsOfRule(problems: Problem[], place: number): Problem[] {
  const prefix = `rules.${place}.`;
  return problems
    .filter(({ field }) => field.startsWith(prefix))
    .map((problem) => ({ ...problem, field: problem.field.slice(prefix.length) }));
}

export function Rules({ draft: { rules }, problems, change }: Form): ReactNode {
  const [opened, setOpened] = useState<number[]>([]);
  const id = useId();
  const list = useRef<HTMLDivElement>(null);

  function add(): void {
    setOpened([...opened, rules.length]);
    flushSync(() => change({ rules: [...rules, { decision: 'deny', labels: [] }] }));
    list.current?.lastElementChild?.querySelector<HTMLElement>('[data-condition] input')?.focus();
  }

  function remove(gone: number): void {
    setOpened(opened.filter((place) => place !== gone).map((place) => (place > gone ? place - 1 : place)));
    change({ rules: rules.toSpliced(gone, 1) });
  }

  function edit(place: number, rule: Rule): void {
    setOpened([...new Set([...opened, place])]);
    change({ rules: rules.with(place, rule) });
  }

  return (
    <Section
      title="Rules"
      description="Exceptions to what agents may do. Where several match, the strictest wins, in any order."
      actions={
        <Button size="small" icon={Plus} onPress={add}>
          Add a rule
        </Button>
      }
    >
      <div ref={list} className="panel rows rules">
        {rules.length === 0 && <p className="muted">None. A rule could deny any “Delete account” button, say.</p>}
        {rules.map((rule, place) => {
          const own = problemsOfRule(problems, place);
          const open = opened.includes(place);
          return (
            <RuleRow
              // biome-ignore lint/suspicious/noArrayIndexKey: cards and refusals also know a rule by its place
              key={place}
              name={`Rule ${place + 1}`}
              rule={rule}
              problems={own}
              open={open || own.length > 0}
              onToggle={() => setOpened(open ? opened.filter((other) => other !== place) : [...opened, place])}
              onChange={(changed) => edit(place, changed)}
              onRemove={() => remove(place)}
            />
          );
        })}
      </div>
      <FieldProblems id={id} problems={problemsAt(problems, 'rules')} />
    </Section>
  );
}
