import { ShieldCheck } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { Section } from '../ui/page';
import { attempt } from '../ui/toasts';
import { Sentence, Untrusted } from '../ui/untrusted';

/** The rules that "Always allow" and "Never allow" have saved in this session. */
export function SavedRules({ session }: { session: SessionView }): ReactNode {
  const id = useId();
  if (session.savedRules.length === 0) return null;
  return (
    <Section
      title={
        <>
          Saved to <Untrusted>{session.profile.name}</Untrusted>
        </>
      }
    >
      <ul className="panel rows">
        {session.savedRules.map((rule) => (
          <li key={rule.id} className="row">
            <ShieldCheck className="muted" />
            <div className="grow" id={`${id}${rule.id}`}>
              <Sentence>{rule.summary}</Sentence>
            </div>
            <Button
              size="small"
              aria-describedby={`${id}${rule.id}`}
              onPress={() => attempt(chaperone.undoRule({ session: session.id, rule: rule.id }))}
            >
              Undo
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
