import { CircleCheck, Smartphone, WifiOff } from 'lucide-react';
import { Fragment, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { CompanionSession, CompanionState } from '../../shared/companion';
import { formatMoney } from '../../shared/money';
import { describeSpent } from '../../shared/spend';
import { CardAnnouncer } from '../cards/announcer';
import { ApprovalCard } from '../cards/card';
import { VoidNotice } from '../cards/void-notice';
import { PauseAndStop, SessionState } from '../session/controls';
import { HOLD_WORDS } from '../session/hold-words';
import { Tasks } from '../session/task';
import { CrashGuard } from '../shell/crash-guard';
import { TaskReceipt } from '../timeline/tasks/receipt';
import { Button } from '../ui/button';
import { dayAndTime } from '../ui/format';
import { Section } from '../ui/page';
import { Badge, Empty, Loading, Notice } from '../ui/status';
import { Toasts } from '../ui/toasts';
import { Name, Untrusted } from '../ui/untrusted';
import { reconnect } from './connection';
import { Notifications } from './notifications';

/** A phone's name, only where there is another to tell it from. Those of one model are numbered. */
function nameAmong(id: string, sessions: CompanionSession[]): string | undefined {
  const session = sessions.length > 1 && sessions.find((one) => one.id === id);
  if (!session) return undefined;
  const twins = sessions.filter(({ model }) => model === session.model);
  return twins.length > 1 ? `${session.model} (${twins.indexOf(session) + 1})` : session.model;
}

function SessionRow({ session, name }: { session: CompanionSession; name?: string }): ReactNode {
  const { model, spent, spendLimit } = session;
  const sum = describeSpent(spent);
  return (
    <div className="session-row">
      <strong>
        <Name>{name ?? model}</Name>
      </strong>
      <SessionState session={session} />
      <div className="row">
        <PauseAndStop session={session} name={name} />
      </div>
      {sum && (
        <p className="muted small">
          <strong>{sum}</strong>
          {spendLimit && ` of ${formatMoney(spendLimit)}`} spent
        </p>
      )}
    </div>
  );
}

function HoldNotice({ session: { hold }, name }: { session: CompanionSession; name?: string }): ReactNode {
  if (!hold) return null;
  const { tone, icon, title, text } = HOLD_WORDS[hold];
  return (
    <Notice
      tone={tone}
      icon={icon}
      title={
        name ? (
          <>
            <bdi>{name}</bdi>: {title}
          </>
        ) : (
          title
        )
      }
    >
      {hold === 'takeover' ? 'Agents wait until it is handed back.' : text}
    </Notice>
  );
}

function Content({ state: { sessions, cards, receipts, name, push } }: { state: CompanionState }): ReactNode {
  const tasks = sessions.flatMap(({ id, tasks }) =>
    tasks.map((task) => ({ ...task, device: nameAmong(id, sessions) })),
  );
  return (
    <>
      <Tasks
        tasks={tasks}
        beside={({ device }) =>
          device && (
            <Badge>
              <Name>{device}</Name>
            </Badge>
          )
        }
      />
      {sessions.map((session) => (
        <Fragment key={session.id}>
          <HoldNotice session={session} name={nameAmong(session.id, sessions)} />
          {session.voidCard && <VoidNotice key={session.voidCard.id} card={session.voidCard} />}
        </Fragment>
      ))}
      {cards.map((card) => (
        <ApprovalCard key={card.id} card={card} device={nameAmong(card.session, sessions)} />
      ))}
      {sessions.length === 0 && (
        <Empty icon={Smartphone} title="No session">
          No agent can see or touch a phone.
        </Empty>
      )}
      {sessions.length > 0 && cards.length === 0 && <Empty icon={CircleCheck} title="Nothing is waiting for you" />}
      {receipts.length > 0 && (
        <Section title="Receipts">
          <ul className="panel rows">
            {receipts.map((task) => (
              <li key={`${task.session} ${task.number}`}>
                <TaskReceipt task={task} where={`${dayAndTime(task.startedAt)} · `} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section
        title="This device"
        description={
          <>
            Paired as <Untrusted>{name}</Untrusted>
          </>
        }
      >
        <Notifications push={push} />
      </Section>
      <CardAnnouncer overview={{ cards, sessionRequests: [] }} />
    </>
  );
}

interface Props {
  status: 'connecting' | 'live' | 'unreachable';
  state: CompanionState | undefined;
  refusal: string | undefined;
}

/** What is not current is hidden, not removed, so that a half-typed answer outlasts a lost connection. */
export function Home({ status, state, refusal }: Props): ReactNode {
  const sessions = (status === 'live' && state?.sessions) || [];
  const scroller = useRef<HTMLDivElement>(null);
  const cardIds = state?.cards.map(({ id }) => id).join();
  // Otherwise a card could slide in with its Approve in view and its top out of sight.
  useLayoutEffect(() => {
    const isTyping = document.activeElement?.matches('.input');
    if (cardIds && !isTyping) scroller.current?.scrollTo({ top: 0 });
  }, [cardIds]);
  return (
    <>
      <header className="home-head">
        <h1 className={sessions.length > 0 ? 'visually-hidden' : 'row'}>
          <img src="icon-128.png" alt="" width={32} height={32} /> Chaperone
        </h1>
        {sessions.map((session) => (
          <SessionRow key={session.id} session={session} name={nameAmong(session.id, sessions)} />
        ))}
      </header>
      <Toasts />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing that takes the focus */}
      <div ref={scroller} className="home" tabIndex={0}>
        {status !== 'live' && (
          <div className="home-cover">
            {status === 'connecting' ? (
              <Loading>Connecting</Loading>
            ) : (
              <div role="alert">
                <Empty
                  icon={WifiOff}
                  title="Chaperone is out of reach"
                  actions={<Button onPress={reconnect}>Try now</Button>}
                >
                  {refusal ?? 'This device may be offline, the computer asleep, or Chaperone closed.'} This page keeps
                  trying.
                </Empty>
              </div>
            )}
          </div>
        )}
        <div className="home-column" data-stale={status !== 'live' || undefined}>
          <CrashGuard>{state && <Content state={state} />}</CrashGuard>
        </div>
      </div>
    </>
  );
}
