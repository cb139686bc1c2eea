import { parse } from 'node:path';
import type { z } from 'zod';
import { messageOf, PlainError } from '../../../shared/errors';
import { quote } from '../../system/json-document';
import { HEADER } from '../format/control';
import type { Flow } from '../format/flow';
import { readYaml } from '../format/yaml-file';
import type { FlowLibrary } from '../library';
import { loadFlow, readFlowText } from '../load';
import type { SuiteConfig } from './config';
import { type FindOptions, type FoundFlow, findFlows } from './find';
import type { Case } from './results';

export interface SelectOptions extends FindOptions {
  includeTags?: string[];
  excludeTags?: string[];
}

export interface PlanOptions extends SelectOptions {
  library: FlowLibrary;
  /** Throws if the flow could not start, as when a parameter has no value. */
  check(flow: Flow): void;
}

export interface Plan {
  /** These go first, one after another. */
  ordered: Case[];
  continueOnFailure: boolean;
  others: Case[];
  /** One file or saved flow was named, and not a folder. */
  isSingle: boolean;
}

const headerSchema = HEADER.pick({ name: true, tags: true });

/** The flows that `paths` and the tags stand for. The config's tags and order do not apply to a single flow. */
export function selectFlows(
  paths: string[],
  options: SelectOptions,
): { flows: FoundFlow[]; config: SuiteConfig; isSingle: boolean } {
  const found = findFlows(paths, options);
  const isSingle = paths.length === 1 && found.flows[0]?.folder === undefined;
  const config = isSingle ? {} : found.config;
  const included = [...(config.includeTags ?? []), ...(options.includeTags ?? [])];
  const excluded = [...(config.excludeTags ?? []), ...(options.excludeTags ?? [])];
  const isSelected = ({ file }: FoundFlow): boolean => {
    const header = headerOf(file);
    // A flow whose tags cannot be read might be one that was asked for.
    if (!header) return true;
    const hasOneOf = (tags: string[]): boolean => tags.some((tag) => header.tags?.includes(tag));
    return (included.length === 0 || hasOneOf(included)) && !hasOneOf(excluded);
  };
  const flows = included.length + excluded.length > 0 ? found.flows.filter(isSelected) : found.flows;
  if (flows.length === 0) {
    const listed = (tags: string[]): string => tags.map(quote).join(', ') || 'none';
    throw new PlainError(`The tags select no flow. Included: ${listed(included)}. Excluded: ${listed(excluded)}.`);
  }
  return { flows, config, isSingle };
}

/** Chooses, reads and orders the flows. One that cannot run is kept, with its result already given. */
export function planSuite(paths: string[], options: PlanOptions): Plan {
  const { flows, config, isSingle } = selectFlows(paths, options);
  const { executionOrder = {} } = config;
  const cases = flows.map((found) => caseOf(found, options));
  const ordered = inOrder(cases, executionOrder.flowsOrder ?? []);
  const others = cases.filter((each) => !ordered.includes(each));
  return { ordered, continueOnFailure: executionOrder.continueOnFailure ?? true, others, isSingle };
}

/** Read apart from the commands, so that a tag can leave out a flow that would be refused. */
function headerOf(file: string): z.infer<typeof headerSchema> | undefined {
  try {
    return headerSchema.parse(readYaml(readFlowText(file), file).find(({ value }) => value)?.value);
  } catch {
    return undefined;
  }
}

function caseOf({ file, folder, saved }: FoundFlow, options: PlanOptions): Case {
  const header = headerOf(file);
  const known = { name: header?.name || (saved ?? parse(file).name), file, tags: header?.tags ?? [], attempts: [] };
  let flow: Flow | undefined;
  try {
    flow = saved === undefined ? loadFlow(file, folder) : options.library.load(saved);
    options.check(flow);
    return { ...known, flow };
  } catch (error) {
    return { ...known, flow, unrun: { verdict: 'refused', problem: messageOf(error) } };
  }
}

/** As in Maestro, tags may leave out the whole order or its later flows, but not just its start. */
function inOrder(cases: Case[], names: string[]): Case[] {
  const named = [...new Set(names)].map((name) => cases.filter((each) => each.name.normalize() === name.normalize()));
  if (named[0]?.length === 0 && named.flat().length > 0)
    throw new PlainError(`The config's flowsOrder starts with ${quote(names[0])}, and no selected flow has that name.`);
  return named.flat();
}
