import {
  Eye,
  Hand,
  ListChecks,
  LockKeyhole,
  type LucideIcon,
  Pointer,
  RefreshCw,
  Smartphone,
  TriangleAlert,
  Wrench,
} from 'lucide-react';
import { Fragment, type ReactNode, useId, useRef } from 'react';
import type { Card } from '../../shared/session';
import type { Effect } from '../../shared/verdict';
import { chaperone } from '../bridge';
import { AgentName } from '../ui/agent-name';
import { usePictureUrl, useQuery } from '../ui/hooks';
import { Notice } from '../ui/status';
import { Name, Sentence } from '../ui/untrusted';
import { AnswerControls } from './answer';
import { Changes, SCREEN_CHANGED } from './changes';
import { Claim } from './claim';
import { Facts } from './facts';
import { useFocusWhenAsked } from './focus';
import { Crop, WholeScreen } from './pictures';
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
};

const REASON_HEADINGS: Record<Card['kind'], string> = {
  action: 'Why you are asked',
  plan: 'What a yes covers',
  app: 'What your answer means',
  help: 'While you have it',
};

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <h3 className="caption">{title}</h3>
      {children}
    </div>
  );
}

function Explanation({ card }: { card: Card }): ReactNode {
  return (
    <>
      <Facts facts={card.details} exact />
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
          <Facts facts={card.binds} />
        </Part>
      )}
    </>
  );
}

/** `device` names the phone, and is given only while several sessions run. */
export function ApprovalCard({ card, device }: { card: Card; device?: string }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const summary = useId();
  const place = useId();
  const changed = useId();
  useFocusWhenAsked(card.id, element);
  const picture = useQuery(
    async () => ({ jpeg: card.hasPicture ? await chaperone.cardPicture({ card: card.id }) : undefined }),
    [card.id, card.hasPicture],
  );
  const url = usePictureUrl(picture.value?.jpeg);
  const risky = isRisky(card);
  const claim = card.claim && <Claim>{card.claim}</Claim>;
  const { icon: Icon, text } = HEADINGS[card.kind === 'action' ? card.effect : card.kind];
  return (
    // biome-ignore lint/a11y/useSemanticElements: a card is mostly text to read, not a set of form fields
    <div
      ref={element}
      role="group"
      aria-label={card.kind === 'app' ? 'App access request' : 'Approval request'}
      aria-describedby={[card.changes && changed, summary, device && place].filter(Boolean).join(' ')}
      tabIndex={-1}
      className="card panel"
      data-risky={risky || undefined}
    >
      {card.changes && (
        <p id={changed} className="card-changed row">
          <RefreshCw />
          {SCREEN_CHANGED}
        </p>
      )}
      <div className="card-head row">
        {device && (
          <span id={place} className="card-device">
            <Smartphone />
            <Name>{device}</Name>
          </span>
        )}
        <Icon />
        <strong>{text}</strong>
        <span className="card-agent">
          from <AgentName name={card.agent} keyPreview={card.key} />
        </span>
      </div>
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
          {card.hasPicture && card.target && <Crop url={url} target={card.target} risky={risky} />}
          {card.kind === 'help' && claim}
          <Explanation card={card} />
          {card.kind !== 'help' && claim}
        </div>
        {card.hasPicture && risky && <WholeScreen url={url} target={card.target} risky />}
      </div>
      <AnswerControls card={card} element={element} whole={Boolean(picture.value ?? picture.error)} />
    </div>
  );
}
