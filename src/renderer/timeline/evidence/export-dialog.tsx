import { type ReactNode, useEffect, useState } from 'react';
import { counted } from '../../../shared/counted';
import type { BundleFile } from '../../../shared/requests/evidence';
import type { Withholding } from '../../../shared/timeline';
import { chaperone } from '../../bridge';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Choice } from '../../ui/fields';
import { Badge, Notice } from '../../ui/status';
import { attempt } from '../../ui/toasts';
import { Fingerprint } from './fingerprint';
import { JobProgress, useJob } from './job';
import { StepPicker } from './step-picker';

interface Props {
  session: string;
  onClose(): void;
}

interface OmissionProps {
  session: string;
  withhold: Withholding;
  disabled: boolean;
  onChange(withhold: Withholding): void;
}

function Omissions({ session, withhold, disabled, onChange }: OmissionProps): ReactNode {
  const { pictures = false, screenText = false, steps } = withhold;
  const set = (change: Withholding): void => onChange({ ...withhold, ...change });
  return (
    <fieldset className="stack" aria-label="What to leave out" disabled={disabled}>
      <div className="panel choices">
        <Choice type="checkbox" label="Leave out pictures" checked={pictures} onChange={(on) => set({ pictures: on })}>
          Every screenshot and recording.
        </Choice>
        <Choice
          type="checkbox"
          label="Leave out screen text"
          checked={screenText}
          onChange={(on) => set({ screenText: on })}
        >
          All that was read from the screen. Each action still names its target.
        </Choice>
        <Choice
          type="checkbox"
          label="Leave out some actions"
          badges={steps?.length ? <Badge tone="accent">{counted(steps.length, 'action')}</Badge> : undefined}
          checked={steps !== undefined}
          onChange={(on) => set({ steps: on ? [] : undefined })}
        >
          Each keeps only its time, agent, tool, decision and outcome. What it typed may still show on later screens.
        </Choice>
      </div>
      {steps && (
        <StepPicker
          label="Actions to leave out"
          session={session}
          ticked={steps}
          onChange={(left) => set({ steps: left })}
        />
      )}
    </fieldset>
  );
}

function ExportForm({ session, onClose, onSaved }: Props & { onSaved(bundle?: BundleFile): void }): ReactNode {
  const [withhold, setWithhold] = useState<Withholding>({});
  const { run, id, error, cancel } = useJob();
  // Closing the dialog cancels the export, since nothing could then show its end.
  useEffect(() => (id ? () => attempt(chaperone.cancelJob({ job: id })) : undefined), [id]);
  const save = (): void => run((job) => chaperone.exportBundle({ job, session, withhold }).then(onSaved));
  return (
    <>
      <p className="muted">
        A signed zip of this session, with a report that opens in any browser. If you leave something out, the bundle
        says so and still verifies.
      </p>
      <Omissions session={session} withhold={withhold} disabled={id !== undefined} onChange={setWithhold} />
      {error && <Notice tone="danger">{error}</Notice>}
      <div className="dialog-actions">
        {id && <JobProgress job={id} label="Exporting" />}
        <Button onPress={id ? cancel : onClose}>Cancel</Button>
        <Button variant="primary" isPending={id !== undefined} onPress={save}>
          Save bundle…
        </Button>
      </div>
    </>
  );
}

function ExportResult({ bundle, onClose }: { bundle: BundleFile; onClose(): void }): ReactNode {
  return (
    <>
      <Notice tone="good" title={`Saved as ${bundle.file}`}>
        It holds {counted(bundle.session.actions, 'action')}. {bundle.caveats.join(' ')}
      </Notice>
      <Fingerprint label="Signer’s fingerprint" value={bundle.fingerprint} />
      <p className="muted">
        Send the fingerprint by another route than the bundle. With it, <code>chaperone verify --key</code> shows that
        the bundle came from this computer.
      </p>
      <div className="dialog-actions">
        <Button variant="primary" autoFocus onPress={onClose}>
          Done
        </Button>
      </div>
    </>
  );
}

export function ExportDialog({ session, onClose }: Props): ReactNode {
  const [saved, setSaved] = useState<BundleFile>();
  return (
    <Dialog title="Export evidence" wide={!saved} onClose={onClose}>
      {saved ? (
        <ExportResult bundle={saved} onClose={onClose} />
      ) : (
        <ExportForm session={session} onClose={onClose} onSaved={setSaved} />
      )}
    </Dialog>
  );
}
