import { Undo2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { VoidCard } from '../../shared/session';
import { Button } from '../ui/button';
import { Notice } from '../ui/status';
import { Sentence } from '../ui/untrusted';

/** Says why a card went with nothing done. */
export function VoidNotice({ card: { summary, wasApproved, why } }: { card: VoidCard }): ReactNode {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <Notice
      tone="neutral"
      icon={Undo2}
      title={
        <>
          {wasApproved ? 'Approved, but not done' : 'Withdrawn'}: <Sentence>{summary}</Sentence>
        </>
      }
      actions={<Button variant="quiet" size="small" icon={X} aria-label="Dismiss" onPress={() => setDismissed(true)} />}
    >
      <Sentence>{why}</Sentence>
    </Notice>
  );
}
