import { expect, test } from 'vitest';
import { z } from 'zod';
import { profileSchema } from '../../shared/profile';
import { TOOLS } from '../tools/toolbox';
import { catalog } from './catalog';
import { listedPrompts } from './prompts';

const code = (text) => `\`${text}\``;

function argumentsOf({ properties = {}, required = [] }) {
  return Object.entries(properties)
    .filter(([name]) => name !== 'reason')
    .map(([name, { type, enum: values, description }]) => {
      const kind = values?.map(code).join(', ') ?? type;
      return `- ${code(name)} (${required.includes(name) ? 'required: ' : ''}${kind})${description ? `: ${description}` : ''}`;
    });
}

function section({ name, description, inputSchema }) {
  const { effect } = TOOLS.find((tool) => tool.name === name);
  const parts = [`## ${name}`, `${description} Effect, at most: ${effect}.`, argumentsOf(inputSchema).join('\n')];
  return parts.filter(Boolean).join('\n\n');
}

test('docs/tools.md is what the definitions say', async () => {
  const page = [
    '# Tools',
    "This page is [generated](../CONTRIBUTING.md#docs). Every tool that acts also takes `reason`, which the person sees as the\nagent's own claim. [Connecting agents](agents.md#replies) explains the replies, and [Policies](policies.md) the effects.",
    ...catalog.tools.map(section),
    '## Prompts',
    'Clients offer these to the person, often as slash commands.',
    listedPrompts
      .map((prompt) => `- ${code(prompt.name)} (${code(prompt.arguments[0].name)}): ${prompt.description}`)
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
