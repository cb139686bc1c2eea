import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../shared/errors';
import { Button } from './button';
import { Notice } from './status';
import './toasts.css';

interface Toast {
  tone: 'good' | 'warning' | 'danger';
  text: string;
}

const GOOD_NEWS_MS = 5000;
const MOST_SHOWN = 3;

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

function dismiss(gone: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast !== gone) }));
}

/** Good news goes by itself. Anything else stays until it is dismissed. */
export function toast(text: string, tone: Toast['tone'] = 'good'): void {
  const added = { tone, text };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.text !== text), added].slice(-MOST_SHOWN),
  }));
  if (tone === 'good') setTimeout(() => dismiss(added), GOOD_NEWS_MS);
}

export function dismissToasts(): void {
  useToasts.setState({ toasts: [] });
}

/** Lets work run on, and tells the person if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error) => toast(messageOf(error), 'danger'));
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite" data-react-aria-top-layer>
      {toasts.map((shown) => (
        <Notice
          key={shown.text}
          tone={shown.tone}
          actions={<Button variant="quiet" size="small" icon={X} aria-label="Dismiss" onPress={() => dismiss(shown)} />}
        >
          {shown.text}
        </Notice>
      ))}
    </section>
  );
}
