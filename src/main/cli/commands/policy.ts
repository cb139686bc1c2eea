import type { Command } from 'commander';
import { parseProfile } from '../../policy/profiles/parse-profile';
import { ruleWarnings } from '../../policy/profiles/rule-warnings';
import { summarize } from '../../policy/profiles/summary';
import { readDocumentText } from '../../system/json-document';
import { printable } from '../../system/terminal';

export function addPolicyCommands(program: Command): void {
  const policy = program.command('policy').description('work with policy profiles');
  policy
    .command('check')
    .description('validate a profile')
    .argument('<file>', "the profile's JSON file")
    .action((file: string) => {
      const profile = parseProfile(readDocumentText(file, 'profile'), file);
      console.log(printable(`"${profile.name}" is a valid profile. ${summarize(profile)}`));
      for (const { place, message, fix } of ruleWarnings(profile)) {
        const instead = fix?.rule ? ` Write: ${JSON.stringify(fix.rule)}` : '';
        console.log(printable(`Warning, rule ${place + 1}: ${message}${instead}`));
      }
    });
}
