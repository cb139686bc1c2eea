import { agentLabel } from '../../shared/agent-label';
import { describeSpent, type Spend, sumUp } from '../../shared/spend';
import type { BundleFacts, EntryDetail } from '../../shared/timeline';
import { isRiskyEffect } from '../../shared/verdict';
import type { NamedFile } from '../audit/files';
import { numbered } from '../audit/tasks/numbering';
import { tasksOf, withoutScreens } from '../audit/tasks/summary';
import { html, type Markup } from '../system/html';
import { payloadPath } from './bundle-format';
import { DATE, PAGE_END, pageStart } from './page';
import { FlowActions, verdictMarkup } from './report-flows';
import { entryMarkup, fact, notableRow, quoted } from './report-steps';
import { receiptsMarkup } from './report-tasks';
import { caveats } from './wording';

type Facts = Omit<BundleFacts, 'files'>;

// Pictures sit beside the page. Some browsers do not count a neighbouring file as 'self'.
const IMAGES = "'self' file:";

/** The counts at the top, each with the class that it takes when it is not zero. */
const COUNTS: [label: string, tone: string, covers: (action: EntryDetail) => boolean][] = [
  ['Actions', '', () => true],
  ['Done', '', ({ status }) => status === 'done'],
  ['Approved', '', ({ ruling }) => ruling?.choice === 'approve'],
  ['Denied', 'denied', ({ status }) => status === 'denied'],
  ['Risky', 'risky', ({ effect }) => isRiskyEffect(effect)],
  ['Failed', 'denied', ({ status, withdrawn }) => status === 'failed' && !withdrawn],
  ['Withdrawn', '', ({ withdrawn }) => withdrawn === true],
  ['Unknown', 'risky', ({ status }) => status === 'unknown'],
];

interface Totals {
  counts: number[];
  agents: Set<string>;
  /** Their names, by id. */
  apps: Map<string, string>;
  spends: Spend[];
  denied: Markup[];
  risky: Markup[];
}

function totalsOf(entries: Iterable<EntryDetail>, badges: FlowActions['badges']): Totals {
  const found: Totals = {
    counts: COUNTS.map(() => 0),
    agents: new Set(),
    apps: new Map(),
    spends: [],
    denied: [],
    risky: [],
  };
  for (const entry of entries) {
    if (entry.kind !== 'action') continue;
    const counted =
      badges.has(entry.seq) && badges.get(entry.seq) !== 'passed' ? { ...entry, status: undefined } : entry;
    found.counts = COUNTS.map(([, , covers], index) => (found.counts[index] ?? 0) + Number(covers(counted)));
    if (entry.agent) found.agents.add(agentLabel({ agent: entry.agent, key: entry.key }));
    if (entry.spent) found.spends.push(entry.spent);
    if (entry.app) found.apps.set(entry.app, entry.appName ?? found.apps.get(entry.app) ?? entry.app);
    if (entry.status === 'denied') found.denied.push(notableRow(entry));
    else if (isRiskyEffect(entry.effect) || entry.status === 'unknown' || entry.withdrawn)
      found.risky.push(notableRow(entry));
  }
  return found;
}

function summary(facts: Facts, { counts, agents, apps, spends }: Totals): Markup {
  const { device, profile, id, endedAt } = facts.session;
  const tiles = COUNTS.map(([label, tone], index) => {
    const count = counts[index] ?? 0;
    return html`<li class="panel ${count > 0 && tone}"><b>${count.toLocaleString('en')}</b>${label}</li>`;
  });
  const rows = [
    fact(
      'Spent',
      spends.length > 0 &&
        html`<b>${describeSpent(sumUp(spends))}</b> <span class="muted">as the screens showed it, in the actions that this report holds</span>`,
    ),
    fact('Agents', quoted([...agents].join(', '))),
    fact('Apps', quoted([...apps.values()].join(', '))),
    fact('Device', html`${quoted(device.model)} · ${quoted(device.detail)} · serial ${quoted(device.serial)}`),
    fact('Profile', html`${quoted(profile.name)} <code class="muted">${profile.hash.slice(0, 12)}</code>`),
    fact('Ended', endedAt !== undefined && DATE.format(endedAt)),
    fact('Session', html`<code>${id}</code>`),
  ];
  return html`<ul class="counts">${tiles}</ul><dl class="panel">${rows}</dl>`;
}

function notable({ denied, risky }: Totals): Markup {
  if (denied.length + risky.length === 0) {
    return html`<p class="panel muted">No action was denied or risky, and none was left in doubt.</p>`;
  }
  return html`<div class="panel long"><table><thead><tr><th>No.</th><th>Time</th><th>Action</th><th>Decision</th><th>Outcome</th></tr></thead>
<tbody>${denied}${risky}</tbody></table></div>`;
}

function integrity({ exportedAt, fingerprint }: Facts): Markup {
  const rows = [
    fact('Chain', 'Checked at export'),
    fact('Exported', DATE.format(exportedAt)),
    fact('Signer', html`<code>${fingerprint}</code>`),
  ];
  return html`<div class="panel"><p>This page cannot vouch for itself. <code>chaperone verify FILE.zip</code> checks the
signature, every file and the chain; compare the signer that it prints with the one that you expect. With nothing installed,
<code>sha256sum -c manifest-sha256.txt</code> in the unzipped folder finds a damaged file.</p><dl>${rows}</dl></div>`;
}

/** `report.html`, a piece at a time. It has no script, and loads nothing but the pictures beside it. */
export function* reportPieces(
  facts: Facts,
  entries: Iterable<EntryDetail>,
  hasFile: (file: NamedFile) => boolean,
): Generator<string> {
  const all = [...numbered(entries).map(withoutScreens)];
  const actions = new FlowActions(facts.flows ?? [], all);
  const { badges } = actions;
  const found = totalsOf(all, badges);
  const files = { addressOf: (file: NamedFile) => (hasFile(file) ? payloadPath(file) : undefined), badges };
  yield html`${pageStart('session report', facts.session, IMAGES)}
${verdictMarkup(facts, actions, files)}${facts.flows && html`<h2>What was done</h2>`}${receiptsMarkup(tasksOf(all, facts.session.state === 'live'))}
${caveats(facts).map((sentence) => html`<p class="notice">${sentence}</p>`)}
<h2>The session</h2>${summary(facts, found)}
<h2>Denied, risky or in doubt</h2>${notable(found)}
<h2>Has this been altered?</h2>${integrity(facts)}
<h2>Every action</h2><p class="muted">Times are UTC. Labels come from the phone and claims from the agent: either can lie.</p>
`.text;
  for (const entry of all) yield entryMarkup(entry, files).text;
  yield PAGE_END;
}
