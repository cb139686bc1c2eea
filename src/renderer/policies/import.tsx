import { Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { useTask } from '../ui/hooks';
import { Section } from '../ui/page';
import { Notice } from '../ui/status';
import { importProfile } from './actions';
import { FileProblem } from './notices';
import { useReadyPhones } from './phone-apps';

export function ImportProfile(): ReactNode {
  // An id from the demo phone would block nothing on a real one.
  const phone = useReadyPhones().find(({ simulated }) => !simulated);
  const task = useTask();
  return (
    <Section title="Import a profile">
      <div className="panel padded row">
        <p className="grow muted">From Chaperone, mirroir or android-agent-mcp. You review it before it is saved.</p>
        <Button icon={Import} isPending={task.pending} onPress={() => task.run(() => importProfile(phone?.id))}>
          Import…
        </Button>
      </div>
      {task.error && (
        <Notice tone="danger" title="That file could not be imported">
          <FileProblem>{task.error}</FileProblem>
        </Notice>
      )}
    </Section>
  );
}
