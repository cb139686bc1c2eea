import { counted } from '../../shared/counted';
import type { SessionView } from '../../shared/session';
import type { SessionSummary } from '../../shared/timeline';
import { dayAndTime } from '../ui/format';
import { isolated } from '../ui/reveal';

/** A session is known by its phone's model, and also by the phone's id where two share a model. */
export function nameOf({ device }: SessionView, sessions: SessionView[]): string {
  const twins = sessions.filter((other) => other.device.model === device.model).length > 1;
  return twins ? `${device.model} (${device.id})` : device.model;
}

/** The name, only where there is another session to tell this one from. */
export function nameAmong(id: string, sessions: SessionView[]): string | undefined {
  const session = sessions.length > 1 && sessions.find((one) => one.id === id);
  return session ? nameOf(session, sessions) : undefined;
}

/** A recorded session, as one option of a list. */
export function pastSessionLabel({ startedAt, actions, device, profile }: SessionSummary): string {
  const names = [device.model, profile.name].map(isolated);
  return [dayAndTime(startedAt), counted(actions, 'action'), ...names].join(' · ');
}
