import { ChevronDown, ChevronRight, Minus, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { profileSchema, type Rule, type RuleWarning, ruleSchema } from '../../shared/profile';
import { describeRule } from '../../shared/rule-words';
import { chaperone } from '../bridge';
import { Button, IconButton } from '../ui/button';
import { useQuery } from '../ui/hooks';
import { Section } from '../ui/page';
import { Badge, Notice } from '../ui/status';
import { Sentence } from '../ui/untrusted';
import { SavedAppWarnings } from './app-check';
import type { ListEffect } from './app-entries';
import { CheckedField, FieldProblems } from './checked-field';
import { CONDITIONS, type Condition } from './conditions';
import { DecisionSwitch } from './decision-switch';
import { type Draft, profileOf } from './draft';
import type { Form } from './form-parts';
import { useAppName } from './phone-apps';
import { type Problem, problemsAt } from './problems';
import { QuickRules } from './quick-rules';
import { cautionFor, DECISION_WORDS } from './wording';

interface RuleProps {
  rule: Rule;
  /** Its own, each with a field such as "hosts". */
  problems: Problem[];
  warning?: RuleWarning;
  onChange(rule: Rule): void;
}

const effectOf = ({ decision }: Rule): ListEffect => (decision === 'allow' ? 'allows' : 'restricts');

function RuleForm({ rule, problems, warning, onChange }: RuleProps): ReactNode {
  const unused = CONDITIONS.filter(({ key }) => !rule[key]);
  const caution = !warning && cautionFor(rule);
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
  const { rule, warning, onChange } = props;
  const fix = warning?.fix;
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
      {warning && (
        <div className="rule-warning">
          <Notice
            tone="warning"
            actions={
              fix && (
                <Button size="small" onPress={() => (fix.rule ? onChange(fix.rule) : onRemove())}>
                  {fix.label}
                </Button>
              )
            }
          >
            <Sentence>{warning.message}</Sentence>
          </Notice>
        </div>
      )}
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

/** The main process finds them, with the gate's own comparisons. They are keyed by the JSON of the rule that they are about. */
function useRuleWarnings(draft: Draft): Map<string, RuleWarning> {
  const { apps, sites, rules = [] } = profileOf(draft);
  const { value } = useQuery(async () => {
    const checked = rules.map((rule) => ruleSchema.safeParse(rule).data);
    // An unfinished rule's stand-in overrides nothing, and keeps the numbers of the others.
    const standIns = checked.map((rule) => rule ?? { decision: 'allow' });
    const profile = profileSchema.safeParse({
      version: 1,
      name: 'Draft',
      defaults: {},
      apps,
      sites,
      rules: standIns,
    }).data;
    const warnings = profile ? await chaperone.ruleWarnings(profile) : [];
    return new Map(
      warnings.filter(({ place }) => checked[place]).map((each) => [JSON.stringify(draft.rules[each.place]), each]),
    );
  }, [JSON.stringify([apps, sites, draft.rules])]);
  return value ?? new Map();
}

export function Rules({ draft, problems, change }: Form): ReactNode {
  const { rules } = draft;
  const warnings = useRuleWarnings(draft);
  const [opened, setOpened] = useState<number[]>([]);
  const id = useId();
  const list = useRef<HTMLDivElement>(null);

  function add(rule: Rule): void {
    const toFill = CONDITIONS.find(({ key }) => rule[key]?.length === 0)?.key;
    if (toFill) setOpened([...opened, rules.length]);
    flushSync(() => change({ rules: [...rules, rule] }));
    const row = list.current?.lastElementChild;
    row?.scrollIntoView({ block: 'nearest' });
    row?.querySelector<HTMLElement>(`[data-condition="${toFill}"] input`)?.focus();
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
        <Button size="small" icon={Plus} onPress={() => add({ decision: 'deny', labels: [] })}>
          Add a rule
        </Button>
      }
    >
      <QuickRules onAdd={add} />
      <div ref={list} className="panel rows rules">
        {rules.length === 0 && <p className="muted">None. Say, for example, “Never delete” or “Ask before paying”.</p>}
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
              warning={warnings.get(JSON.stringify(rule))}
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
