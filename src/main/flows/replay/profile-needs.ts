import { dirname, relative, resolve } from 'node:path';
import type { Profile } from '../../../shared/profile';
import type { Action } from '../format/commands';

interface Place {
  /** Whether the command acts on the app in the flow's header. */
  isOwnApp: boolean;
  /** That of the command's file. */
  folder: string;
}

/** What a command needs and the profile lacks, each as it is written in a profile's file. */
export function profileNeeds(step: Action, profile: Profile, { isOwnApp, folder }: Place): string[] {
  const { install, schemes = [], defaults } = profile;
  switch (step.kind) {
    case 'link': {
      const scheme = URL.parse(step.url.trim())?.protocol.slice(0, -1);
      const isListed = !scheme || ['http', 'https', ...schemes].some((each) => each.toLowerCase() === scheme);
      return isListed ? [] : [`"${scheme}" under schemes`];
    }
    case 'settings':
      return (step.settings.location ?? step.settings.airplaneMode) === undefined ? [] : ruleFor('set_device', profile);
    case 'toggle':
      return step.mode === 'airplaneMode' ? ruleFor('set_device', profile) : [];
    case 'travel':
      return ruleFor('set_device', profile);
    case 'media': {
      const folders = new Set(step.files.map((file) => relative('.', resolve(folder, dirname(file))) || '.'));
      const listed = [...folders].map((each) => `${JSON.stringify(each)} under install.folders`);
      return [...listed, ...ruleFor('manage_app', profile)];
    }
    case 'launch':
    case 'clear':
    case 'permissions':
      if (step.kind === 'launch' && !step.clear && !step.permissions) return [];
      if (!isOwnApp) return ruleFor('manage_app', profile);
      return [
        ...(install?.ownApp ? [] : ['"ownApp": true under install']),
        ...(defaults.manage === 'ask' ? [] : ruleFor('manage_app', profile)),
      ];
    default:
      return [];
  }
}

function ruleFor(tool: 'set_device' | 'manage_app', { defaults, rules = [] }: Profile): string[] {
  const isAllowed = rules.some(
    ({ decision, effects, tools = [tool] }) =>
      decision === 'allow' && effects?.includes('manage') && tools.includes(tool),
  );
  if (isAllowed || defaults.manage === 'allow') return [];
  return [`{ "decision": "allow", "effects": ["manage"], "tools": ["${tool}"] } under rules`];
}
