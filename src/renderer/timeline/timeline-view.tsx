import type { ReactNode } from 'react';
import { CrashGuard } from '../shell/crash-guard';
import { Page } from '../ui/page';
import { Browser } from './browser';
import { BundleNotice, CloseBundleButton, OpenBundleButton } from './evidence/bundle';
import { useIntegrity } from './evidence/integrity';
import { SetAsideNotice } from './evidence/set-aside';
import { TamperBadge, TamperNotice } from './evidence/tamper-badge';
import { useTimeline } from './state';
import './timeline.css';

export function TimelineView(): ReactNode {
  const bundle = useTimeline((state) => state.bundle);
  // Beside the notice of a record that does not verify, a second one would crowd out the steps.
  const setAside = useIntegrity(({ result }) => (result?.ok ? result.setAside.at(-1) : undefined));
  const actions = (
    <>
      {!bundle && <TamperBadge />}
      <OpenBundleButton />
      {bundle && <CloseBundleButton />}
    </>
  );
  return (
    <Page title={bundle ? 'Evidence bundle' : 'Timeline'} actions={actions} fill>
      {bundle ? <BundleNotice bundle={bundle} /> : <TamperNotice />}
      {!bundle && setAside && <SetAsideNotice folder={setAside} />}
      {/* An altered record can hold anything, and the notice that says so must outlast it. */}
      <CrashGuard key={bundle?.id}>
        <Browser />
      </CrashGuard>
    </Page>
  );
}
