import { standingOf } from '../../shared/agent-label';
import { approverWords } from '../../shared/approver-words';
import { changeFacts } from '../../shared/change-facts';
import type { Area } from '../../shared/geometry';
import { CHOICE_WORDS } from '../../shared/record';
import type { Fact } from '../../shared/session';
import { spendingFacts } from '../../shared/spending-facts';
import type { Decider, EntryDetail } from '../../shared/timeline';
import { isRiskyEffect } from '../../shared/verdict';
import { pictureNamed } from '../audit/entry';
import type { NamedFile } from '../audit/files';
import { html, type Markup, type Piece } from '../system/html';

const DECIDERS: Record<Decider, string> = {
  person: 'you',
  profile: 'the profile',
  grant: 'a standing approval',
  script: 'the demo script',
  nobody: 'default, with nobody to ask',
};

/** How a page holds its files. */
export interface PageFiles {
  /** Nothing for a file that it lacks. */
  addressOf(file: NamedFile): string | undefined;
  /** A receipt has its pictures inside it, links to no file, and leaves out the technical facts. */
  isBrief?: boolean;
  /** By `seq`: what to show in place of an action's status. */
  badges?: ReadonlyMap<number, string>;
}

/** Keeps text in a right-to-left script from reordering what stands around it. */
export function quoted(text: string | undefined): Piece {
  return text && html`<bdi>${text}</bdi>`;
}

export function fact(label: Piece, value: Piece): Piece {
  return value ? html`<dt>${label}</dt><dd>${value}</dd>` : undefined;
}

export function clock(at: number): Markup {
  const iso = new Date(at).toISOString();
  return html`<time datetime="${iso}" title="${iso}">${iso.slice(11, 19)}</time>`;
}

function cleanedBadge(cleaned: boolean | undefined): Piece {
  return cleaned && html` <span class="badge">Cleaned</span>`;
}

function badges({ status, withdrawn, effect, cleaned }: EntryDetail, withRisk = true, instead?: string): Markup {
  const risk = withRisk && isRiskyEffect(effect) && html` <span class="badge risky">${effect}</span>`;
  const outcome = instead ?? (withdrawn ? 'Withdrawn' : status);
  return html`<span class="badge ${outcome?.toLowerCase()}">${outcome}</span>${risk}${cleanedBadge(cleaned)}`;
}

function decisionOf(entry: EntryDetail): string | undefined {
  const { ruling, decision, decider } = entry;
  if (!decider) return decision && 'Asked, and not answered';
  const unasked = decision === 'deny' ? 'Denied' : 'Allowed';
  return `${ruling ? CHOICE_WORDS[ruling.choice] : unasked} by ${approverWords(entry) ?? DECIDERS[decider]}`;
}

function mark({ x, y, width, height }: Area): Markup {
  const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;
  const rect = (name: string): Markup =>
    html`<rect class="${name}" x="${percent(x)}" y="${percent(y)}" width="${percent(width)}" height="${percent(height)}" rx="3"/>`;
  return html`<svg aria-hidden="true">${rect('halo')}${rect('mark')}</svg>`;
}

export function figure(caption: string, picture: string | undefined, files: PageFiles, target?: Area): Piece {
  const address = picture && files.addressOf(pictureNamed(picture));
  if (!address) return undefined;
  const alt = `The screen ${caption.toLowerCase()}${caption.includes(' ') ? '' : ' this action'}`;
  const image = html`<img src="${address}" alt="${alt}" loading="${files.isBrief ? 'eager' : 'lazy'}">${target && mark(target)}`;
  const frame = files.isBrief ? html`<span>${image}</span>` : html`<a href="${address}">${image}</a>`;
  return html`<figure>${frame}<figcaption>${caption}</figcaption></figure>`;
}

function attachmentLink({ attachment }: EntryDetail, files: PageFiles): Piece {
  if (!attachment || files.isBrief) return undefined;
  const address = files.addressOf(attachment);
  return address ? html`<a href="${address}">Open the ${attachment.kind}</a>` : `The ${attachment.kind} was withheld.`;
}

function argumentsOf(entry: EntryDetail): Piece {
  const given = Object.entries(entry.arguments ?? {}).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return given.length > 0 && html`<code>${quoted(given.join('\n'))}</code>`;
}

function cardFacts({ card }: EntryDetail): Piece {
  if (!card) return undefined;
  const lines = (pieces: Piece[]): Piece => pieces.length > 0 && pieces.map((piece) => html`<div>${piece}</div>`);
  const labelled = ({ label, value }: Fact): Markup =>
    html`<span class="muted">${quoted(label)}</span> ${quoted(value)}`;
  return [
    fact('Changed since the last card', lines((card.changes ?? []).flatMap(changeFacts).map(labelled))),
    fact('Card warned', lines(card.warnings.map(quoted))),
    fact('Card showed', lines(card.binds.map(labelled))),
  ];
}

function step(entry: EntryDetail, files: PageFiles): Markup {
  const { seq, ruling } = entry;
  const risk = isRiskyEffect(entry.effect) ? 'risky' : '';
  const decision = decisionOf(entry);
  const isFull = !files.isBrief;
  const lacksPicture = [entry.before, entry.after].some((id) => id && !files.addressOf(pictureNamed(id)));
  const facts = [
    entry.withdrawn && fact('Withdrawn', quoted(entry.message)),
    spendingFacts(entry).map(({ label, value }) => fact(label, value)),
    fact('Decision', decision && [decision, ruling && html` at ${clock(ruling.at)}`]),
    (isFull || (entry.status === 'denied' && !ruling)) && fact('Why', quoted(entry.reasons.join('\n'))),
    fact('Told the agent', quoted(ruling?.message)),
    entry.details.map(({ label, value }) => fact(quoted(label), quoted(value))),
    isFull && cardFacts(entry),
    fact('Agent’s claim', quoted(entry.claim)),
    isFull && fact('App', entry.details.every(({ value }) => value !== entry.app) && quoted(entry.app)),
    isFull && fact('Call', html`<code>${quoted(entry.tool)}</code><br>${argumentsOf(entry)}`),
    !entry.withdrawn && (isFull || entry.status !== 'denied') && fact('Outcome', quoted(entry.message)),
    fact('File', attachmentLink(entry, files)),
    entry.notes.map((note) => fact('Note', quoted(note.text))),
    fact('Pictures', lacksPicture && 'Withheld. The top of this page says why.'),
    fact('Content', entry.contentGone && 'Withheld or erased. The chain still vouches for what is shown.'),
  ];
  const figures = [figure('Before', entry.before, files, entry.target?.area), figure('After', entry.after, files)];
  return html`<article class="panel step ${entry.status === 'denied' ? 'denied' : risk}" id="event-${seq}"><div>
<p class="muted">${badges(entry, isFull, files.badges?.get(seq))} &nbsp;${clock(entry.at)} · ${quoted(entry.agent)}${isFull && html`${entry.key && ` (${standingOf(entry.key)})`} · #${seq}`}</p>
<h3>${quoted(entry.summary)}</h3><dl>${facts}</dl></div><div class="shots">${figures}</div></article>
`;
}

export function entryMarkup(entry: EntryDetail, files: PageFiles): Markup {
  if (entry.kind === 'action') return step(entry, files);
  const label = entry.kind === 'note' && html`<b>Note${entry.agent && html` from ${quoted(entry.agent)}`}:</b> `;
  const notes = entry.notes.map((note) => html`<br><b>Note:</b> ${quoted(note.text)}`);
  return html`<p class="happening" id="event-${entry.seq}">${clock(entry.at)}${label}${quoted(entry.summary)}${cleanedBadge(entry.cleaned)}
${attachmentLink(entry, files)}${notes}</p>
`;
}

export function notableRow(entry: EntryDetail): Markup {
  const reason = entry.withdrawn && html`<div class="muted">${quoted(entry.message)}</div>`;
  return html`<tr><td class="tight"><a href="#event-${entry.seq}">#${entry.seq}</a></td>
<td class="tight">${clock(entry.at)}</td><td>${quoted(entry.summary)}${reason}</td><td>${decisionOf(entry)}</td>
<td class="tight">${badges(entry)}</td></tr>
`;
}
