import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { EFFECTS } from '../../shared/verdict';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { EFFECT_WORDS } from '../ui/effects';
import { Choice } from '../ui/fields';
import { Section } from '../ui/page';
import { Badge } from '../ui/status';
import { attempt } from '../ui/toasts';
import { AppList } from './app-list';
import { CheckedField } from './checked-field';
import { DecisionSwitch } from './decision-switch';
import type { Draft, Limit, SpendLimit } from './draft';
import { asOneEntry, ListField, type ListFieldProps } from './list-field';
import { type Problem, problemsAt } from './problems';
import { DECISION_WORDS } from './wording';

export interface Form {
  draft: Draft;
  problems: Problem[];
  change(part: Partial<Draft>): void;
}

const LIST_FIELDS = {
  only: 'apps.only',
  block: 'apps.block',
  unblock: 'apps.unblock',
  blockedSites: 'sites.block',
  unblockedSites: 'sites.unblock',
  folders: 'install.folders',
  permissions: 'install.permissions',
  schemes: 'schemes',
};

const LIMITS: [Limit, string][] = [
  ['actions', 'Actions in a session'],
  ['minutes', 'Minutes in a session'],
  ['actionsPerMinute', 'Actions in a minute'],
];

const SPEND_LIMITS: [SpendLimit, string][] = [
  ['perPayment', 'Money in one payment'],
  ['perSession', 'Money in a session'],
  ['perDay', 'Money in 24 hours'],
];

function bindList({ draft, problems, change }: Form, key: keyof typeof LIST_FIELDS): Omit<ListFieldProps, 'label'> {
  return {
    entries: draft[key] ?? [],
    problems: problemsAt(problems, LIST_FIELDS[key]),
    onChange: (entries) => change({ [key]: entries }),
  };
}

/** Without `change`, it is only shown. */
export function Defaults({ draft: { defaults }, change }: Pick<Form, 'draft'> & Partial<Form>): ReactNode {
  return (
    <Section
      title="What agents may do"
      description="Chaperone tells these apart by what is on the phone, whatever the agent claims. Ask shows you a card."
    >
      <ul className="panel rows">
        {EFFECTS.map((effect) => (
          <li key={effect} className="row">
            <div className="grow">
              <h3>{EFFECT_WORDS[effect].label}</h3>
              <p className="muted small">{EFFECT_WORDS[effect].covers}</p>
            </div>
            {change ? (
              <DecisionSwitch
                label={EFFECT_WORDS[effect].label}
                value={defaults[effect]}
                onChange={(decision) => change({ defaults: { ...defaults, [effect]: decision } })}
              />
            ) : (
              <Badge tone={DECISION_WORDS[defaults[effect]].tone}>{DECISION_WORDS[defaults[effect]].label}</Badge>
            )}
          </li>
        ))}
      </ul>
      <p className="muted small">
        A session keeps the profile that it started with until you switch it. Under every profile, agents cannot use a
        locked phone or reach factory reset, accounts, the screen lock and other security settings. Banking, payment,
        password and authenticator apps, and their sites, are blocked unless you unblock them.
      </p>
    </Section>
  );
}

export function Apps(form: Form): ReactNode {
  const { draft, change } = form;
  return (
    <Section title="Apps">
      <div className="panel padded stack">
        <Choice
          type="checkbox"
          label="Keep agents to certain apps"
          checked={draft.only !== undefined}
          onChange={(checked) => change({ only: checked ? [] : undefined })}
        >
          They cannot open any other. If an allowed app opens one, you are asked.
        </Choice>
        {draft.only && <AppList label="Allowed apps" effect="allows" {...bindList(form, 'only')} />}
        <AppList
          label="Blocked apps"
          effect="restricts"
          hint="Agents never see or touch these."
          {...bindList(form, 'block')}
        />
        <AppList
          label="Unblocked sensitive apps"
          effect="allows"
          hint="Lifts the built-in block from a banking, payment, password or authenticator app."
          {...bindList(form, 'unblock')}
        />
      </div>
    </Section>
  );
}

export function Sites(form: Form): ReactNode {
  return (
    <Section
      title="Sites"
      description="A blocked app’s sites are blocked with it. Each entry covers the addresses under it."
    >
      <div className="panel padded stack">
        <ListField
          label="Blocked sites"
          placeholder="Such as example.com"
          hint="Agents never open, see or touch these."
          {...bindList(form, 'blockedSites')}
        />
        <ListField
          label="Unblocked sites"
          placeholder="None"
          hint="Lifts the block from the site of a blocked app, or one that is named like a bank."
          {...bindList(form, 'unblockedSites')}
        />
      </div>
    </Section>
  );
}

export function Limits({ draft: { limits, spend }, problems, change }: Form): ReactNode {
  return (
    <Section title="Limits" description="Past a limit, the agent is refused. Looking does not count as an action.">
      <div className="panel padded limits">
        {LIMITS.map(([limit, label]) => (
          <CheckedField
            key={limit}
            label={label}
            placeholder="No limit"
            inputMode="numeric"
            value={limits[limit]}
            problems={problemsAt(problems, `limits.${limit}`)}
            onChange={(typed) => change({ limits: { ...limits, [limit]: typed } })}
          />
        ))}
        {SPEND_LIMITS.map(([limit, label]) => (
          <CheckedField
            key={limit}
            label={label}
            placeholder="No limit"
            value={spend[limit]}
            problems={problemsAt(problems, `limits.spend.${limit}`)}
            onChange={(typed) => change({ spend: { ...spend, [limit]: typed } })}
          />
        ))}
      </div>
      <p className="muted small">
        Write money as 50 EUR. It limits the totals that the screen shows, not what a bank charges.
      </p>
    </Section>
  );
}

export function Testing(form: Form): ReactNode {
  const folders = bindList(form, 'folders');
  async function addFolder(): Promise<void> {
    const folder = await chaperone.chooseInstallFolder();
    if (folder) folders.onChange([...new Set([...folders.entries, folder])]);
  }
  return (
    <Section
      title="Installs and links"
      description="For testing your own apps. Any file in these folders can be put on the phone."
    >
      <div className="panel padded stack">
        <ListField label="Folders that apps may be installed from" placeholder="None" split={asOneEntry} {...folders}>
          <Button icon={FolderOpen} onPress={() => attempt(addFolder())}>
            Choose…
          </Button>
        </ListField>
        <ListField
          label="Permissions that may be granted"
          placeholder="None"
          hint="Such as android.permission.CAMERA"
          {...bindList(form, 'permissions')}
        />
        <ListField
          label="Kinds of link, besides http and https"
          placeholder="None"
          hint="Write myshop for links that begin myshop://"
          {...bindList(form, 'schemes')}
        />
        <Choice
          type="checkbox"
          label="Let a flow that you start reset its own app"
          checked={form.draft.ownApp}
          onChange={(ownApp) => form.change({ ownApp })}
        >
          It may erase the app’s data and set its permissions without asking.
        </Choice>
      </div>
    </Section>
  );
}
