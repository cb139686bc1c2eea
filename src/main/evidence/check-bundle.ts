import type { RecordedRun } from '../../shared/flow-record';
import type { BundleFacts } from '../../shared/timeline';
import {
  advance,
  CHECKPOINT_TYPE,
  emptyCheckpoint,
  parseCheckpoint,
  summarizeSession,
} from '../audit/chain/checkpoint';
import { openEnvelope } from '../audit/chain/dsse';
import { type ChainEvent, canonical, contentSchema, type Link, type StoredEvent } from '../audit/chain/event';
import { fingerprintOf } from '../audit/chain/signer';
import { filesNamedBy } from '../audit/files';
import { AnswerCheck } from '../audit/verify/answer-check';
import { ChainCheck, ChainProblem } from '../audit/verify/chain-check';
import type { Job } from '../system/worker-calls';
import {
  BundleError,
  descriptionSchema,
  lineSchema,
  Omissions,
  omissionFacts,
  PATHS,
  payloadPath,
  treePath,
} from './bundle-format';
import { parseJson, type SignedBag } from './signed-bag';
import { addRun } from './verdict';

function* linesOf(data: Buffer): Generator<Buffer> {
  for (let start = 0; start < data.length; ) {
    const found = data.indexOf('\n', start);
    const end = found < 0 ? data.length : found;
    yield data.subarray(start, end);
    start = end + 1;
  }
}

/** Checks the next line of `events.jsonl` against the chain, and the files that it names against the manifest. */
async function checkLine(text: Buffer, bag: SignedBag, check: ChainCheck, omissions: Omissions): Promise<ChainEvent> {
  const line = parseJson(lineSchema, text, `a line of ${PATHS.events}`);
  const tree = line.salts.screen && (await bag.read(treePath(Number(line.link.seq)))).toString();
  const stored: StoredEvent = {
    link: canonical(line.link),
    content: line.content ? line.salts.content + canonical(line.content) : null,
    screen: tree === undefined ? null : line.salts.screen + tree,
    serial: null,
  };
  const link = check.next(stored);
  if (line.hash !== check.hash) check.fail('does not have the hash that its line states');
  const { cleaned } = line;
  for (const part of ['content', 'screen'] as const) {
    const standsIn = stored[part] === null && link.digests[part] && omissions.part(link, part);
    if (cleaned?.[part] && !standsIn) check.fail('has a cleaned copy of a part that is not withheld');
  }
  const shown = line.content ?? cleaned?.content;
  const content = shown && (contentSchema.safeParse(shown).data ?? check.fail('has malformed content'));
  for (const file of filesNamedBy(content)) {
    const held = bag.hashOf(`data/${payloadPath(file)}`);
    if (held && held !== file.hash) check.fail(`has had its ${file.kind} swapped or altered`);
    if (!held && line.content && !omissions.file(link.seq, file))
      check.fail(`has lost its ${file.kind}, which is not listed as withheld`);
  }
  const screen = cleaned?.screen ? (await bag.read(treePath(link.seq, true))).toString() : tree;
  return { link, content, screen, cleaned: cleaned && true };
}

async function check(bag: SignedBag, job: Job, visit: (event: ChainEvent) => void): Promise<BundleFacts> {
  const description = parseJson(descriptionSchema, await bag.read(PATHS.description), PATHS.description);
  const signed = parseCheckpoint(openEnvelope(description.checkpoint, CHECKPOINT_TYPE, bag.key) ?? '');
  if (signed?.chain !== description.session)
    throw new BundleError("its checkpoint is not the signer's own for this session");
  const omissions = new Omissions(description.withheld);
  const chain = new ChainCheck(description.session, signed, (link, part) => omissions.part(link, part));
  const tick = (): void => job.report(bag.checkedCount, bag.fileCount);
  const fingerprint = fingerprintOf(bag.key);
  // Counted afresh: the signer is a stranger, and its own counts could disagree with its events.
  let head = emptyCheckpoint(description.session, fingerprint);
  let first: Link | undefined;
  const flows: RecordedRun[] = [];
  const answers = new AnswerCheck();
  for (const line of linesOf(await bag.read(PATHS.events))) {
    tick();
    const event = await checkLine(line, bag, chain, omissions);
    first ??= event.link;
    head = advance(head, event.link, chain.hash as string);
    answers.next(event.link, chain.hash as string, () => (event.cleaned ? undefined : event.content));
    addRun(flows, event);
    visit(event);
  }
  if (canonical(chain.finish()) !== canonical(head))
    throw new BundleError('its checkpoint does not agree with its events');
  const session = first && summarizeSession(first, head, description.live);
  if (!session) throw new BundleError('its chain does not begin with the start of a session');
  await bag.checkTheRest(tick);
  return {
    session,
    fingerprint,
    exportedAt: description.exportedAt,
    events: head.seq,
    files: bag.fileCount,
    flows: flows.length > 0 ? flows : undefined,
    passkeys: await answers.finish(),
    ...omissionFacts(description),
  };
}

/** Checks the chain and every file. `visit` sees each event in order, before the whole is known to be good. */
export async function checkBundle(
  bag: SignedBag,
  job: Job,
  visit: (event: ChainEvent) => void = () => {},
): Promise<BundleFacts> {
  try {
    return await check(bag, job, visit);
  } catch (error) {
    throw error instanceof ChainProblem ? new BundleError(error.message.replace(/^E(.*)\.$/, 'e$1')) : error;
  }
}
