import {
  ChevronDown,
  Eye,
  Hand,
  ListChecks,
  LockKeyhole,
  type LucideIcon,
  MessageCircleQuestion,
  Pencil,
  Pointer,
  RefreshCw,
  Smartphone,
  TriangleAlert,
  Wrench,
} from 'lucide-react';
import { Fragment, type ReactNode, type RefObject, useId, useRef } from 'react';
import { standingOf } from '../../shared/agent-label';
import type { Card, Fact } from '../../shared/session';
import { LONGEST_TYPED } from '../../shared/text-limits';
import type { Effect } from '../../shared/verdict';
import { AgentName } from '../ui/agent-name';
import { Button } from '../ui/button';
import { Field } from '../ui/fields';
import { usePictureUrl, useQuery } from '../ui/hooks';
import { revealedLine } from '../ui/reveal';
import { Notice } from '../ui/status';
import { Name, Sentence } from '../ui/untrusted';
import { Age } from './age';
import { AnswerControls } from './answer';
import { Changes, SCREEN_CHANGED } from './changes';
import { Choices } from './choices';
import { Claim } from './claim';
import { Facts } from './facts';
import { useHost } from './host';
import { Crop, WholeScreen } from './pictures';
import { type Reply, useReply } from './reply';
import { isRisky } from './risk';
import './card.css';

const HEADINGS: Record<Effect | Exclude<Card['kind'], 'action'>, { icon: LucideIcon; text: string }> = {
  observe: { icon: Eye, text: 'Look at the screen' },
  private: { icon: LockKeyhole, text: 'Private data' },
  interact: { icon: Pointer, text: 'Routine action' },
  consequential: { icon: TriangleAlert, text: 'May be hard to undo' },
  manage: { icon: Wrench, text: 'Changes the phone' },
  plan: { icon: ListChecks, text: 'Plan' },
  app: { icon: Eye, text: 'New app' },
  help: { icon: Hand, text: 'Your turn' },
  question: { icon: MessageCircleQuestion, text: 'Question' },
};

const REASON_HEADINGS: Record<Card['kind'], string> = {
  action: 'Why you are asked',
  plan: 'What a yes covers',
  app: 'What your answer means',
  help: 'While you have it',
  question: 'What your answer means',
};

const GROUPS: Partial<Record<Card['kind'], string>> = { app: 'App access request', question: 'Question' };

/** A label alone is not enough, since some come from the phone. An install's `Package` stays in view. */
function isIdentifier({ label, value }: Fact): boolean {
  return (
    (label === 'SHA-256' && /^[\da-f]{64}$/.test(value)) || (label === 'App' && /^[a-z][\w-]*(\.[\w-]+)+$/i.test(value))
  );
}

function repeatsSums({ details }: Card, { label, value }: Fact): boolean {
  return label === 'Amounts' && value.split(' · ').every((sum) => details.some((fact) => fact.value === sum));
}

function agentFact({ agent, key }: Card): Fact {
  return key
    ? { label: 'Agent', value: `${agent} ${standingOf(key)}` }
    : { label: 'Agent', value: 'It has no key, and chose its own name.' };
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <h3 className="caption">{title}</h3>
      {children}
    </div>
  );
}

/** What would be sent, typed or paid. */
function Substance({ card, reply: { text, setText } }: { card: Card; reply: Reply }): ReactNode {
  const isReplaced = ({ value }: Fact): boolean => text !== undefined && value === card.text;
  return (
    <>
      <Facts facts={card.details.filter((fact) => !isIdentifier(fact) && !isReplaced(fact))} exact />
      {text !== undefined && (
        <Field
          label="Text to type"
          autoFocus={text === card.text}
          lines={2}
          maxLength={LONGEST_TYPED}
          value={text}
          onChange={setText}
          isReadOnly={card.state !== 'waiting'}
        />
      )}
      {card.text !== undefined && card.state === 'waiting' && (
        <div className="card-options row">
          <Button size="small" icon={Pencil} onPress={() => setText(text === undefined ? card.text : undefined)}>
            {text === undefined ? 'Correct the text' : 'Keep the agent’s text'}
          </Button>
        </div>
      )}
    </>
  );
}

function Explanation({ card }: { card: Card }): ReactNode {
  const binds = card.binds.filter((fact) => !repeatsSums(card, fact));
  return (
    <>
      {card.reasons.length > 0 && (
        <Part title={REASON_HEADINGS[card.kind]}>
          {[...new Set(card.reasons)].map((reason) => (
            <Fragment key={reason}>
              <Sentence>{reason}</Sentence>{' '}
            </Fragment>
          ))}
        </Part>
      )}
      {card.binds.length > 0 && (
        <Part title="A yes holds only while the screen stays the same">
          <Facts facts={binds} />
        </Part>
      )}
    </>
  );
}

interface Props {
  card: Card;
  /** Names the phone, and is given only while several sessions run. */
  device?: string;
  ref?: RefObject<HTMLDivElement | null>;
}

export function ApprovalCard({ card, device, ref }: Props): ReactNode {
  const ownRef = useRef<HTMLDivElement>(null);
  const element = ref ?? ownRef;
  const host = useHost();
  const summary = useId();
  const place = useId();
  const changed = useId();
  const picture = useQuery(
    async () => ({ jpeg: card.hasPicture ? await host.picture(card) : undefined }),
    [card.id, card.hasPicture],
  );
  const url = usePictureUrl(picture.value?.jpeg);
  const risky = isRisky(card);
  const reply = useReply(card, element, Boolean(picture.value ?? picture.error));
  const leadsWithClaim = card.kind === 'help' || card.kind === 'question';
  const claim = card.claim && (
    <Claim
      caption={card.choices && 'The agent’s words. Your answer approves nothing.'}
      after={card.choices && <Choices choices={card.choices} reply={reply} />}
    >
      {card.claim}
    </Claim>
  );
  const { icon: Icon, text } = HEADINGS[card.kind === 'action' ? card.effect : card.kind];
  return (
    // biome-ignore lint/a11y/useSemanticElements: a card is mostly text to read, not a set of form fields
    <div
      ref={element}
      role="group"
      aria-label={GROUPS[card.kind] ?? 'Approval request'}
      aria-describedby={[card.changes && changed, summary, device && place].filter(Boolean).join(' ')}
      tabIndex={-1}
      className="card panel"
      data-risky={risky || undefined}
      onKeyDown={(event) => {
        const yes = event.currentTarget.querySelector<HTMLElement>('.card-yes');
        if (event.key !== 'Tab' || event.shiftKey || event.target !== event.currentTarget || card.choices || !yes)
          return;
        event.preventDefault();
        yes.focus();
      }}
    >
      {card.changes && (
        <p id={changed} className="card-changed row">
          <RefreshCw />
          {SCREEN_CHANGED}
        </p>
      )}
      <div className="card-head row" data-summary={revealedLine(card.summary)}>
        {device && (
          <span id={place} className="card-device">
            <Smartphone />
            <Name>{device}</Name>
          </span>
        )}
        <Icon />
        <strong>
          {text}
          {card.progress && ` · step ${card.progress.step} of ${card.progress.of}`}
        </strong>
        <span className="card-agent">
          from <AgentName name={card.agent} keyPreview={card.key} />
        </span>
        <Age card={card} />
      </div>
      <div className="card-scroll">
        <div className="card-body">
          <div className="card-main">
            <h2 id={summary} className="card-summary">
              <Sentence>{card.summary}</Sentence>
            </h2>
            {card.warnings.map((warning) => (
              <Notice key={warning} tone="danger">
                <Sentence>{warning}</Sentence>
              </Notice>
            ))}
            {card.changes && <Changes changes={card.changes} />}
            {leadsWithClaim && claim}
            <Substance card={card} reply={reply} />
            {card.hasPicture && card.target && <Crop url={url} target={card.target} risky={risky} />}
            {picture.error && (
              <Notice
                tone="warning"
                actions={
                  <Button size="small" onPress={picture.reload}>
                    Try again
                  </Button>
                }
              >
                The picture could not be loaded.
              </Notice>
            )}
            <Explanation card={card} />
            {!leadsWithClaim && claim}
            <details className="card-details">
              <summary>Details</summary>
              <Facts facts={[...card.details.filter(isIdentifier), agentFact(card)]} />
            </details>
          </div>
          {card.hasPicture && risky && <WholeScreen url={url} target={card.target} risky />}
        </div>
        <div className="card-more" aria-hidden>
          <span>
            <ChevronDown /> Scroll for the rest
          </span>
        </div>
      </div>
      <AnswerControls card={card} reply={reply} />
    </div>
  );
}
