import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { Link } from 'react-aria-components';
import icon from '../../../resources/icons/icon.svg';
import type { ViewId } from '../../shared/requests/desktop';
import { chaperone } from '../bridge';
import { showView, useApp, useWaitingCount } from '../store';
import { useQuery } from '../ui/hooks';
import { type Tab, VIEWS } from './views';

interface LinkProps {
  className: string;
  /** The tabs that it stands for. It opens the first. */
  tabs: [Tab, ...Tab[]];
  /** Truthy for each tab in which something waits. */
  calls: Partial<Record<ViewId, unknown>>;
  children: ReactNode;
}

function ViewLink({ className, tabs, calls, children }: LinkProps): ReactNode {
  const current = useApp((state) => state.view);
  const calling = tabs.filter(({ id }) => calls[id]);
  return (
    <Link
      className={className}
      aria-current={tabs.some(({ id }) => id === current) ? 'page' : undefined}
      aria-describedby={calling.length > 0 ? 'navigation-call' : undefined}
      onPress={() => showView(tabs[0].id)}
    >
      {children}
      {calling.some(({ id }) => id !== current) && <span className="navigation-dot" />}
    </Link>
  );
}

/** The views, and the tabs of the one that is open. */
export function Navigation(): ReactNode {
  const current = useApp((state) => state.view);
  const waiting = useWaitingCount();
  const unplaced = useApp((state) => state.overview.agents.some((agent) => !agent.session));
  const { value: toReview, reload } = useQuery(() => chaperone.countProposals(), [current]);
  const recount = useEffectEvent(reload);
  useEffect(() => chaperone.onProposals(() => recount()), []);
  const calls = { ...toReview, session: waiting === 0 && unplaced };
  const open = VIEWS.find(({ tabs }) => tabs.some(({ id }) => id === current));
  return (
    <>
      <nav className="navigation" aria-label="Views">
        <img src={icon} alt="Chaperone" draggable={false} />
        <span id="navigation-call" hidden>
          Something waits for you here.
        </span>
        {VIEWS.map(({ label, icon: Icon, tabs }) => (
          <ViewLink key={label} className="navigation-link" tabs={tabs} calls={calls}>
            <Icon />
            {label}
            {tabs[0].id === 'session' && waiting > 0 && (
              <span className="navigation-count" aria-hidden>
                {waiting}
              </span>
            )}
          </ViewLink>
        ))}
      </nav>
      {open && open.tabs.length > 1 && (
        <nav className="view-tabs" aria-label={open.label}>
          <span className="page-title" aria-hidden>
            {open.label}
          </span>
          {open.tabs.map((tab) => (
            <ViewLink key={tab.id} className="view-tab" tabs={[tab]} calls={calls}>
              {tab.label}
            </ViewLink>
          ))}
        </nav>
      )}
    </>
  );
}
