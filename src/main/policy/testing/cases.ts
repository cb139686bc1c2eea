import type { Profile } from '../../../shared/profile';
import type { Grant, GrantScope } from '../../../shared/verdict';
import type { Screen } from '../../screen/model';
import { focusedElement, focusedField, resolveTarget } from '../../screen/query/target';
import { button, screenOf } from '../../screen/testing/builders';
import type { SessionFacts, ToolAction } from '../action';
import { decide } from '../decide';
import { ProfileStore } from '../profiles/profile-store';

type Of<K> = Extract<ToolAction, { kind: K }>;

export const BANK = 'com.example.bank';

export function builtIn(id: string, changes: Partial<Profile> = {}): Profile {
  return { ...new ProfileStore('no-such-home').load(id).profile, ...changes };
}

export const plain = screenOf([button('Details'), button('Send')]);

export const look: ToolAction = { tool: 'snapshot', kind: 'look' };
export const listApps: ToolAction = { tool: 'list_apps', kind: 'list-apps' };
export const launch = (app: string): ToolAction => ({ tool: 'launch_app', kind: 'launch-app', app });
export const stop = (app: string): ToolAction => ({ tool: 'stop_app', kind: 'stop-app', app });
export const open = (url: string, handler?: string): ToolAction => ({
  tool: 'open_url',
  kind: 'open-url',
  url,
  handler,
});
export const logs = (app?: string): ToolAction => ({ tool: 'read_logs', kind: 'read-logs', app });

export function manage(action: Of<'manage-app'>['action'], app: string, permission?: string): ToolAction {
  return { tool: 'manage_app', kind: 'manage-app', action, app, permission };
}

/** Taps a text, or the element at an index. */
export function tap(screen: Screen, what: string | number): ToolAction {
  const selector = typeof what === 'string' ? { text: what } : { ref: screen.elements.at(what)?.ref };
  return { tool: 'tap', kind: 'tap', target: resolveTarget(screen, selector), count: 1, holdMs: 0 };
}

export const tapUnknown: ToolAction = {
  tool: 'tap',
  kind: 'tap',
  target: { point: { x: 5, y: 2000 } },
  count: 1,
  holdMs: 0,
};

export function press(key: Of<'press'>['key'], screen?: Screen): ToolAction {
  return { tool: 'press', kind: 'press', key, focused: screen && focusedElement(screen) };
}

export function type(screen: Screen, text: string, more: Partial<Of<'type'>> = {}): ToolAction {
  return { tool: 'type', kind: 'type', field: focusedField(screen), text, clear: false, submit: false, ...more };
}

export function grant(scope: GrantScope, more: Partial<Grant> = {}): Grant {
  return { id: scope.kind, agent: 'agent', scope, summary: '', expiresAt: Number.MAX_SAFE_INTEGER, ...more };
}

export function verdict(profile: Profile, action: ToolAction, screen = plain, facts: Partial<SessionFacts> = {}) {
  const { subject: _, ...found } = decide(profile, action, screen, { grants: [], ...facts });
  return found;
}

export function decision(...args: Parameters<typeof verdict>) {
  return verdict(...args).decision;
}

export function effect(action: ToolAction, screen: Screen) {
  return verdict(builtIn('test-device'), action, screen).effect;
}
