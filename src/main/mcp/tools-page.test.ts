import { expect, test } from 'vitest';
import { z } from 'zod';
import { profileSchema } from '../../shared/profile';
import { TOOLS } from '../tools/toolbox';
import { catalog } from './catalog';
import { listedPrompts } from './prompts';

function argumentsOf({ properties = {}, required = [] }) {
  return Object.entries(properties)
    .filter(([name]) => name !== 'reason')
    .map(([name, { enum: values, description }]) => {
      const notes = [required.includes(name) && 'required', values?.map((value) => `\`${value}\``).join(', '), description];
      const said = notes.filter(Boolean).join('; ');
      return said ? `\`${name}\` (${said})` : `\`${name}\``;
    });
}

function section({ name, description, inputSchema }) {
  const taken = argumentsOf(inputSchema);
  return [`## ${name}`, description, ...(taken.length > 0 ? [`Takes ${taken.join(', ')}.`] : [])].join('\n\n');
}

test('docs/tools.md is what the definitions say', async () => {
  const page = [
    '# Tools',
    "This page is [generated](../CONTRIBUTING.md#docs). Every tool that acts also takes `reason`, which the person sees as the\nagent's own claim. [Connecting agents](agents.md#replies) explains the replies.",
    ...catalog.tools.map(section),
    '## Prompts',
    'Clients offer these to the person, often as slash commands.',
    listedPrompts
      .map((prompt) => `- \`${prompt.name}\` (\`${prompt.arguments[0].name}\`): ${prompt.description}`)
      .join('\n'),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../../docs/tools.md');
});

test('the tools that a rule can name are generated from the definitions', async () => {
  const named = Object.fromEntries(TOOLS.flatMap(({ name, inRules }) => (inRules ? [[name, inRules]] : [])));
  const schema = z.toJSONSchema(profileSchema);
  schema.properties.rules.items.properties.tools.items.enum = Object.keys(named);
  const fileOf = (value) => `${JSON.stringify(value, null, 2)}\n`;
  await expect(fileOf(named)).toMatchFileSnapshot('../../shared/rule-tools.json');
  await expect(fileOf(schema)).toMatchFileSnapshot('../../../resources/profile.schema.json');
});
