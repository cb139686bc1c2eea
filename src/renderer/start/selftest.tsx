import { CircleAlert, CircleCheck, CircleMinus, Copy, type LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { DeviceEntry } from '../../shared/device';
import {
  type SelfTestReport,
  type SelfTestStep,
  stepName,
  stepText,
  summaryText,
  verdictText,
} from '../../shared/selftest';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { copy } from '../ui/copyable';
import { Dialog } from '../ui/dialog';
import { Choice } from '../ui/fields';
import { useQuery, useTask } from '../ui/hooks';
import { Loading, Notice, type Tone } from '../ui/status';
import { attempt } from '../ui/toasts';

const LOOKS: Record<SelfTestStep['status'], { icon: LucideIcon; tone: Tone; word: string }> = {
  ok: { icon: CircleCheck, tone: 'good', word: 'Passed' },
  failed: { icon: CircleAlert, tone: 'danger', word: 'Failed' },
  skipped: { icon: CircleMinus, tone: 'neutral', word: 'Skipped' },
};

const ORDER: SelfTestStep['status'][] = ['failed', 'skipped', 'ok'];

function StepRow({ step }: { step: SelfTestStep }): ReactNode {
  const { icon: Icon, tone, word } = LOOKS[step.status];
  return (
    <li className="selftest-step" data-tone={tone} data-wide={step.cause ? true : undefined}>
      <Icon role="img" aria-label={word} />
      <div>
        {stepName(step)}
        {step.cause && <p className="muted small">{step.cause}</p>}
        {step.fix && <p className="small">{step.fix}</p>}
      </div>
    </li>
  );
}

function Verdict({ report }: { report: SelfTestReport }): ReactNode {
  const avoided = report.avoided.map(({ job, name }) => `${name} for the ${job}`).join(', or ');
  return (
    <Notice tone={report.ok ? 'good' : 'warning'} title={report.ok ? 'This phone works' : 'Some things do not work'}>
      {verdictText(report)} {avoided && `Chaperone will not use ${avoided} on this phone.`}
    </Notice>
  );
}

function SelfTestDialog({ device, onClose }: { device: DeviceEntry; onClose(): void }): ReactNode {
  const [installHelper, setInstallHelper] = useState(false);
  const [steps, setSteps] = useState<SelfTestStep[]>([]);
  const [report, setReport] = useState<SelfTestReport>();
  const task = useTask();
  useEffect(() => chaperone.onSelfTestStep((step) => setSteps((before) => [...before, step])), []);
  useEffect(() => () => attempt(chaperone.cancelSelfTest()), []);
  const start = (): void => {
    setSteps([]);
    setReport(undefined);
    task.run(async () => setReport(await chaperone.selfTest({ device: device.id, installHelper })));
  };
  const failuresFirst = steps.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  return (
    <Dialog title={`Test ${device.model}`} wide onClose={onClose}>
      {report ? (
        <Verdict report={report} />
      ) : (
        <p>
          For about two minutes, Chaperone scrolls, taps and types in the search box of the phone’s Settings. It changes
          none of your settings and keeps nothing that it sees, but an image on the clipboard is lost. Unlock the phone,
          and leave it alone meanwhile.
        </p>
      )}
      {device.takesHelper && !task.pending && !report && (
        <Choice
          type="checkbox"
          label="Test the snapshot helper too"
          checked={installHelper}
          onChange={setInstallHelper}
        >
          A small open-source app that reads the screen faster. It is removed again afterwards.
        </Choice>
      )}
      {steps.length > 0 && (
        <ul className="selftest-steps" aria-label="Steps">
          {failuresFirst.map((step) => (
            <StepRow key={stepName(step)} step={step} />
          ))}
        </ul>
      )}
      {task.pending && <Loading>Testing…</Loading>}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <div className="dialog-actions">
        {report && (
          <Button icon={Copy} onPress={() => copy([...report.steps.map(stepText), '', summaryText(report)].join('\n'))}>
            Copy the report
          </Button>
        )}
        {task.pending ? (
          <Button onPress={onClose}>Cancel</Button>
        ) : (
          <Button variant={report ? undefined : 'primary'} onPress={start}>
            {report ? 'Test again' : 'Start the test'}
          </Button>
        )}
      </div>
    </Dialog>
  );
}

/** Offers the self-test for a phone that has not had one, and afterwards says how the last one ended. */
export function SelfTestOffer({ device }: { device: DeviceEntry }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const results = useQuery(() => chaperone.selfTestResults(), [isOpen]);
  const last = results.value?.find(({ deviceId }) => deviceId === device.id);
  // An MCP phone server cannot restart Settings, which the test needs to know which page it is on.
  if (device.id.startsWith('upstream:')) return null;
  const open = (
    <Button size="small" onPress={() => setOpen(true)}>
      Test this phone…
    </Button>
  );
  return (
    <>
      {results.error && <Notice tone="danger">{results.error}</Notice>}
      {results.value && (
        <Notice tone={last ? (last.ok ? 'good' : 'warning') : 'accent'} actions={open}>
          {!last && 'First time with this phone? A two-minute test shows what works on it.'}
          {last && (last.ok ? 'It passed its last test.' : 'Parts of its last test failed.')}
        </Notice>
      )}
      {isOpen && <SelfTestDialog device={device} onClose={() => setOpen(false)} />}
    </>
  );
}
