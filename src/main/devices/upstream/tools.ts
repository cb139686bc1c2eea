import canonicalize from 'canonicalize';
import { z } from 'zod';
import type { ToolChange, ToolReview } from '../../../shared/upstream';
import { digestOf } from '../../system/sha256';
import { callsOf, type UpstreamMap } from './map';

/** A tool's whole definition is kept, so that a change to any part of it shows. */
export const toolSchema = z.looseObject({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: z.looseObject({
    properties: z.record(z.string(), z.unknown()).optional(),
    required: z.array(z.string()).optional(),
  }),
});

export type Tool = z.infer<typeof toolSchema>;

/** Servers list their tools in any order. */
export function toolsDigest(tools: Tool[]): string {
  return digestOf(tools.map(digestOf).sort());
}

export function reviewOf(map: UpstreamMap, accepted: Tool[], offered: Tool[]): ToolReview {
  const used = new Set(callsOf(map).map(([, { tool }]) => tool));
  const names = [...new Set([...accepted, ...offered].map(({ name }) => name))].sort();
  const changes = names.flatMap((name): ToolChange[] => {
    const [before, after] = [definition(accepted, name), definition(offered, name)];
    if (before === after) return [];
    const change = (!before && 'added') || (after ? 'changed' : 'removed');
    return [{ name, change, used: used.has(name), before, after }];
  });
  changes.sort((a, b) => Number(b.used) - Number(a.used));
  return { digest: toolsDigest(offered), changes, misfits: misfitsOf(map, offered) };
}

function definition(tools: Tool[], name: string): string | undefined {
  const texts = tools
    .filter((tool) => tool.name === name)
    .map((tool) => JSON.stringify(JSON.parse(canonicalize(tool) ?? ''), null, 2));
  return texts.sort().join('\n') || undefined;
}

function misfitsOf(map: UpstreamMap, tools: Tool[]): string[] {
  return callsOf(map).flatMap(([verb, call]) => {
    const tool = tools.find(({ name }) => name === call.tool);
    if (!tool) return `The map's ${verb} calls ${call.tool}, which the server does not offer.`;
    const { properties = {}, required = [] } = tool.inputSchema;
    const given = Object.keys(call.arguments ?? {});
    return [
      ...given
        .filter((name) => !Object.hasOwn(properties, name))
        .map((name) => `${call.tool} takes no ${name}, which the map's ${verb} gives.`),
      ...required
        .filter((name) => !given.includes(name))
        .map((name) => `${call.tool} needs ${name}, which the map's ${verb} does not give.`),
    ];
  });
}
