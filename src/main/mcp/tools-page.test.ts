import { expect, test } from 'vitest';
import { z } from 'zod';
import { profileSchema } from '../../shared/profile';
import { TOOLS } from '../tools/toolbox';
import { catalog } from './catalog';
import { listedPrompts } from './prompts';

function argumentRows({ properties = {}, required = [] }) {
  return Object.entries(properties)
    .filter(([name]) => name !== 'reason')
    .map(([name, { type, enum: values, description = '' }]) => {
      const kind = values?.map((value) => `\`${value}\``).join(', ') ?? type;
      return `| \`${name}\`${required.includes(name) ? ' (required)' : ''} | ${kind} | ${description} |`;
    });
}

function section({ name, description, inputSchema }) {
  const { effect } = TOOLS.find((tool) => tool.name === name);
  const rows = argumentRows(inputSchema);
  const table = rows.length > 0 ? ['', '| Argument | Type | Notes |', '|---|---|---|', ...rows] : [];
  return [`## ${name}`, '', `${description} Effect, at most: ${effect}.`, ...table].join('\n');
}

test('docs/tools.md is what the definitions say', async () => {
  const page = [
    '# Tools',
    'Generated from the definitions in `src/main/tools`: run `npm test -- tools-page --update` after changing one.',
    "Every tool that acts also takes `reason`, which the person sees as the agent's own claim. [Connecting agents](agents.md)\nexplains replies, tickets and snapshots, and [Policies](policies.md) the effects.",
    ...catalog.tools.map(section),
    '## Prompts',
    'Clients offer these to the person, often as slash commands. They also work while Chaperone is closed.',
    [
      '| Prompt | Argument | Asks the agent to |',
      '|---|---|---|',
      ...listedPrompts.map(
        (prompt) => `| \`${prompt.name}\` | \`${prompt.arguments[0].name}\` | ${prompt.description} |`,
      ),
    ].join('\n'),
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
