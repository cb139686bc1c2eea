import { History, type LucideIcon, Settings, ShieldCheck, Smartphone, Workflow } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ViewId } from '../../shared/requests/desktop';
import { AgentsView } from '../agents/agents-view';
import { ChecksView } from '../checks/checks-view';
import { FlowsView } from '../flows/flows-view';
import { NotesView } from '../notes/notes-view';
import { PoliciesView } from '../policies/policies-view';
import { SessionOrStart } from '../session/session-view';
import { AdvancedView } from '../settings/advanced-view';
import { SettingsView } from '../settings/settings-view';
import { TimelineView } from '../timeline/timeline-view';

export interface Tab {
  id: ViewId;
  label: string;
  Component: ComponentType;
}

export interface View {
  label: string;
  icon: LucideIcon;
  /** The view opens on the first. A single one is not drawn as a tab. */
  tabs: [Tab, ...Tab[]];
}

/** The navigation, in order. */
export const VIEWS: View[] = [
  { label: 'Session', icon: Smartphone, tabs: [{ id: 'session', label: 'Session', Component: SessionOrStart }] },
  { label: 'Timeline', icon: History, tabs: [{ id: 'timeline', label: 'Timeline', Component: TimelineView }] },
  {
    label: 'Policies',
    icon: ShieldCheck,
    tabs: [
      { id: 'policies', label: 'Profiles', Component: PoliciesView },
      { id: 'notes', label: 'Notes', Component: NotesView },
    ],
  },
  { label: 'Flows', icon: Workflow, tabs: [{ id: 'flows', label: 'Flows', Component: FlowsView }] },
  {
    label: 'Settings',
    icon: Settings,
    tabs: [
      { id: 'settings', label: 'General', Component: SettingsView },
      { id: 'agents', label: 'Agents', Component: AgentsView },
      { id: 'checks', label: 'Setup', Component: ChecksView },
      { id: 'advanced', label: 'Advanced', Component: AdvancedView },
    ],
  },
];
