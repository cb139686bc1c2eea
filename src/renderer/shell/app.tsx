import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { SessionBar } from '../session/bar';
import { useApp } from '../store';
import { Empty, Loading } from '../ui/status';
import { Toasts } from '../ui/toasts';
import { Announcer } from './announcer';
import { Compact } from './compact';
import { CrashGuard } from './crash-guard';
import { Navigation } from './navigation';
import { VIEWS } from './views';
import './shell.css';

function Failure({ reason }: { reason: string }): ReactNode {
  return (
    <main className="splash" role="alert">
      <Empty icon={CircleAlert} title="Chaperone could not open">
        <span className="untrusted">{reason}</span>
      </Empty>
    </main>
  );
}

export function App(): ReactNode {
  const ready = useApp((state) => state.about !== undefined);
  const failure = useApp((state) => state.failure);
  const view = useApp((state) => VIEWS.flatMap(({ tabs }) => tabs).find(({ id }) => id === state.view));
  const compact = useApp((state) => state.desktop?.compact);
  if (failure) return <Failure reason={failure} />;
  if (!ready) {
    return (
      <main className="splash" aria-busy>
        <Loading>Opening…</Loading>
      </main>
    );
  }
  if (compact) return <Compact />;
  return (
    <div className="shell">
      <Navigation />
      <SessionBar />
      <main className="shell-view">
        <CrashGuard key={view?.id}>{view && <view.Component />}</CrashGuard>
        <Announcer />
      </main>
      <Toasts />
    </div>
  );
}
