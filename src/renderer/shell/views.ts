import {
  Bot,
  History,
  type LucideIcon,
  NotebookPen,
  Settings,
  ShieldCheck,
  Smartphone,
  Stethoscope,
  Workflow,
} from 'lucide-react';
import type { ComponentType } from 'react';
import type { ViewId } from '../../shared/requests/desktop';
import { AgentsView } from '../agents/agents-view';
import { ChecksView } from '../checks/checks-view';
import { FlowsView } from '../flows/flows-view';
import { NotesView } from '../notes/notes-view';
import { PoliciesView } from '../policies/policies-view';
import { SessionOrStart } from '../session/session-view';
import { SettingsView } from '../settings/settings-view';
import { TimelineView } from '../timeline/timeline-view';

interface View {
  id: ViewId;
  label: string;
  icon: LucideIcon;
  Component: ComponentType;
}

/** The navigation, in order. */
export const VIEWS: View[] = [
  { id: 'session', label: 'Session', icon: Smartphone, Component: SessionOrStart },
  { id: 'timeline', label: 'Timeline', icon: History, Component: TimelineView },
  { id: 'policies', label: 'Policies', icon: ShieldCheck, Component: PoliciesView },
  { id: 'flows', label: 'Flows', icon: Workflow, Component: FlowsView },
  { id: 'notes', label: 'Notes', icon: NotebookPen, Component: NotesView },
  { id: 'agents', label: 'Agents', icon: Bot, Component: AgentsView },
  { id: 'checks', label: 'Setup', icon: Stethoscope, Component: ChecksView },
  { id: 'settings', label: 'Settings', icon: Settings, Component: SettingsView },
];
