import { Gauge, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import type { Route } from '../../shared/device';
import { Button } from '../ui/button';
import { Badge } from '../ui/status';

const JOBS: Record<Route['job'], string> = { mirror: 'Mirror', input: 'Taps and typing', tree: 'Reading the screen' };

/** Says whether the mirror is video or screenshots, and opens to show how input and screen reading are done. */
export function Routes({ routes }: { routes: Route[] }): ReactNode {
  const mirror = routes.find((route) => route.job === 'mirror');
  if (!mirror) return null;
  return (
    <DialogTrigger>
      <Button variant="quiet" size="small" icon={mirror.fast ? Zap : Gauge}>
        {mirror.fast ? 'Live video' : 'Screenshots'}
        {mirror.fast && mirror.reason && ', slow link'}
      </Button>
      <Popover className="popover" placement="top start">
        <Dialog aria-label="Connection" className="routes stack">
          {routes.map((route) => (
            <div key={route.job}>
              <div className="row">
                <strong className="grow">{JOBS[route.job]}</strong>
                <Badge tone={route.fast ? 'good' : 'neutral'}>{route.name}</Badge>
              </div>
              {route.reason && <p className="muted small untrusted">{route.reason}</p>}
            </div>
          ))}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
