import { FileArchive, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { passkeyLines } from '../../../shared/approver-words';
import type { OpenBundle } from '../../../shared/requests/evidence';
import { chaperone } from '../../bridge';
import { Button } from '../../ui/button';
import { dayAndTime } from '../../ui/format';
import { Badge, Notice } from '../../ui/status';
import { attempt } from '../../ui/toasts';
import { Name, Sentence } from '../../ui/untrusted';
import { showBundle } from '../state';
import { useIntegrity } from './integrity';
import { JobButton } from './job-button';

async function open(job: string): Promise<void> {
  const bundle = await chaperone.openBundle({ job });
  if (bundle) showBundle(bundle);
}

function close(): void {
  showBundle(undefined);
  attempt(chaperone.closeBundle());
}

export function OpenBundleButton(): ReactNode {
  return (
    <JobButton icon={FolderOpen} doing="Checking the bundle" work={open}>
      Open bundle…
    </JobButton>
  );
}

export function CloseBundleButton(): ReactNode {
  return <Button onPress={close}>Close bundle</Button>;
}

export function BundleNotice({ bundle }: { bundle: OpenBundle }): ReactNode {
  const ours = useIntegrity((state) => state.result?.fingerprint === bundle.fingerprint);
  const title = (
    <span className="row">
      <Name>{bundle.file.split(/[\\/]/).at(-1) ?? ''}</Name>
      <Badge>Read-only</Badge>
      <Badge tone="good">Verified</Badge>
    </span>
  );
  return (
    <Notice tone="accent" icon={FileArchive} title={title}>
      <p>
        Signed by {ours && 'this computer, '}
        <code>{bundle.fingerprint}</code>
      </p>
      {!ours && <p>Anyone can sign a bundle: compare this fingerprint with the one that its sender gave you.</p>}
      {bundle.passkeys && (
        <p>
          <Sentence>{passkeyLines(bundle.passkeys).join(' ')}</Sentence>
        </p>
      )}
      <p className="bundle-caveats">
        Exported {dayAndTime(bundle.exportedAt)}. {bundle.caveats.join(' ') || 'Nothing was withheld.'}
      </p>
    </Notice>
  );
}
