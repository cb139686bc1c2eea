import { ChevronLeft, Circle, Power, Square, Unplug } from 'lucide-react';
import { type CSSProperties, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import type { Size } from '../../shared/geometry';
import type { ManualInput } from '../../shared/mirror';
import type { Card, SessionView } from '../../shared/session';
import { isRisky } from '../cards/risk';
import { sendInput, useDemonstration } from '../flows/state';
import { IconButton } from '../ui/button';
import { Outline } from '../ui/outline';
import { Notice, Spinner } from '../ui/status';
import { attempt } from '../ui/toasts';
import { Name } from '../ui/untrusted';
import { InputSurface } from './input-surface';
import { usePlayer } from './players';
import { Routes } from './routes';
import './mirror.css';

const USUAL_SHAPE = 9 / 20;

const BUTTONS = [
  { key: 'back', label: 'Back', icon: ChevronLeft },
  { key: 'home', label: 'Home', icon: Circle },
  { key: 'recents', label: 'Recents', icon: Square },
] as const;

function hintFor({ hold, link }: SessionView, demonstrating: boolean): string {
  if (!link.connected) return 'This is the last picture that arrived.';
  if (demonstrating) return 'What you do here becomes a flow. Escape presses Back.';
  if (hold === 'takeover') return 'What you do here is not recorded. Escape presses Back.';
  const slow = link.routes.some((route) => route.job === 'mirror' && !route.fast);
  return slow ? 'No live video: showing screenshots. Click to take over.' : 'Click or type to take over.';
}

interface Props {
  session: SessionView;
  /** Given while several sessions run. The mirror then has a fixed width, so that switching phones moves no card. */
  name: string | undefined;
  /** The cards of every session. Only this session's targets are outlined. */
  cards: Card[];
}

export function Mirror({ session, name, cards }: Props): ReactNode {
  const player = usePlayer(session.id);
  const holder = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  const hint = useId();
  const demonstrating = useDemonstration(session.id) !== undefined;
  useLayoutEffect(() => {
    if (!player) return;
    holder.current?.replaceChildren(player.canvas);
    return player.present(setSize);
  }, [player]);

  const send = (input: ManualInput): void => attempt(sendInput(session.id, input));
  const shape = size ? size.width / size.height : USUAL_SHAPE;
  const own = cards.filter((card) => card.session === session.id);
  const { connected, routes, warning } = session.link;
  return (
    <section className="mirror" aria-label="Mirror" data-wide={(shape > 1 && !name) || undefined}>
      {name && (
        <h2 className="mirror-name">
          <Name>{name}</Name>
        </h2>
      )}
      <div className="mirror-stage">
        <div className="mirror-phone" data-hold={session.hold} style={{ '--shape': shape } as CSSProperties}>
          <div ref={holder} className="mirror-picture" />
          {own.map((card) => card.target && <Outline key={card.id} area={card.target} risky={isRisky(card)} />)}
          {connected && size ? (
            <InputSurface send={send} isTaken={demonstrating || session.hold === 'takeover'} hint={hint} />
          ) : (
            <p className="mirror-cover">
              {connected ? <Spinner /> : <Unplug />}
              {connected ? 'Waiting for the picture…' : 'Disconnected'}
            </p>
          )}
        </div>
      </div>
      <div className="mirror-controls">
        <div>
          <Routes routes={routes} />
        </div>
        <div className="row">
          {BUTTONS.map(({ key, ...look }) => (
            <IconButton key={key} {...look} isDisabled={!connected} onPress={() => send({ kind: 'key', key })} />
          ))}
        </div>
        <IconButton
          label="Power"
          icon={Power}
          isDisabled={!connected}
          onPress={() => send({ kind: 'key', key: 'power' })}
        />
      </div>
      <p id={hint} className="mirror-hint muted small truncate">
        {hintFor(session, demonstrating)}
      </p>
      {connected && warning && <Notice tone="warning">{warning}</Notice>}
    </section>
  );
}
