import { Bot, type LucideIcon, ShieldCheck, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../store';
import { Section } from '../ui/page';

const STEPS: { icon: LucideIcon; title: string; text: string }[] = [
  {
    icon: Smartphone,
    title: 'Start a session',
    text: 'It lends one phone to agents, until you stop it or close this window. The demo phone needs no setup.',
  },
  {
    icon: Bot,
    title: 'Give an agent a task',
    text: 'Connect its client, then ask it to do something on the phone. The sample agent shows how that goes.',
  },
  {
    icon: ShieldCheck,
    title: 'Answer what it asks',
    text: 'You see the screen and exactly what would happen. Every step is recorded, whether you say yes or no.',
  },
];

/** Shown on the first launch, until a session has run. */
export function Welcome(): ReactNode {
  const isNew = useApp(({ desktop, shownSession }) => desktop?.firstRun && !shownSession);
  if (!isNew) return null;
  return (
    <Section title="How Chaperone works">
      <ol className="welcome">
        {STEPS.map(({ icon: Icon, title, text }) => (
          <li key={title}>
            <h3 className="row">
              <Icon />
              {title}
            </h3>
            <p className="muted small">{text}</p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
