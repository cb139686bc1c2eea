import type { ReactNode } from 'react';
import { PAYS_UNASKED } from '../../shared/rule-words';
import './profile-summary.css';

/** The warning from a profile's summary, if it has one. */
export function PayWarning({ summary }: { summary: string }): ReactNode {
  return summary.startsWith(PAYS_UNASKED) && <strong className="pay-warning">{PAYS_UNASKED}</strong>;
}

export function ProfileSummary({ summary }: { summary: string }): ReactNode {
  return (
    <>
      <PayWarning summary={summary} />
      {summary.replace(PAYS_UNASKED, '')}
    </>
  );
}
