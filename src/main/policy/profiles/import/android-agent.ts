import { z } from 'zod';
import type { ImportedProfile, Rule } from '../../../../shared/profile';
import { quote } from '../../../system/json-document';

const names = z.array(z.string()).optional();

export const androidAgentSchema = z.object({
  allowedPackages: names,
  sensitivePackages: names,
  allowedRuntimePermissions: names,
  allowedApkRoots: names,
  approvalMode: z.enum(['prompt', 'allow', 'deny']).optional(),
});

type Config = z.infer<typeof androidAgentSchema>;

/** What android-agent-mcp treats as sensitive when its config does not say. */
const ITS_SENSITIVE = ['com.android.settings', '*.bank.*', '*.wallet.*', '*.password*'];

/** It refuses every app off its list, where `only` alone would ask, so the defaults deny and rules allow. */
export function fromAndroidAgent(config: Config): ImportedProfile {
  const only = (config.allowedPackages ?? []).filter((pattern) => !pattern.includes('?'));
  const block = (config.sensitivePackages ?? ITS_SENSITIVE).map((pattern) => pattern.replaceAll('?', '*'));
  return {
    from: 'android-agent-mcp',
    profile: {
      version: 1,
      name: 'From android-agent-mcp',
      defaults: {},
      apps: { ...(only.length > 0 && { only }), block },
      rules: only.length > 0 ? rulesFor(only, config) : [],
      install: { folders: config.allowedApkRoots ?? [], permissions: config.allowedRuntimePermissions ?? [] },
    },
    notCarried: notesOn(config, only),
  };
}

function rulesFor(apps: string[], { approvalMode }: Config): Rule[] {
  return [
    { decision: 'allow', apps },
    { decision: 'allow', tools: ['list_apps'] },
    {
      decision: 'ask',
      apps,
      effects: approvalMode === 'deny' ? ['private', 'consequential'] : ['private', 'consequential', 'manage'],
    },
    {
      decision: 'deny',
      tools: ['open_url', 'clipboard', 'set_device'],
      reason: 'The imported config did not cover this',
    },
  ];
}

function notesOn({ allowedPackages = [], sensitivePackages = [], approvalMode }: Config, only: string[]): string[] {
  const withMark = (patterns: string[]): string[] => patterns.filter((pattern) => pattern.includes('?')).map(quote);
  return [
    only.length > 0
      ? 'Consequential actions and logs are asked about. URLs, the clipboard and device settings are denied.'
      : 'No allowed package carried over, so the profile denies everything.',
    ...withMark(allowedPackages).map(
      (pattern) => `The allowed pattern ${pattern} was left out, since a profile has no "?".`,
    ),
    ...withMark(sensitivePackages).map(
      (pattern) => `In the sensitive pattern ${pattern}, "?" became "*", which blocks more.`,
    ),
    ...(approvalMode === 'allow' ? ['approvalMode was "allow". Installs, removals and grants are asked about.'] : []),
  ];
}
