import { flowRequests } from '../../../shared/requests/flows';
import type { Services } from '../services';
import type { FlowHandlers } from './flow-library';

/** Flows bring a YAML parser and a regular expression engine, so they are loaded at the first request. */
export function flowHandlers(services: Services): FlowHandlers {
  let opening: Promise<FlowHandlers> | undefined;
  const names = Object.keys(flowRequests) as (keyof FlowHandlers)[];
  const forward = (name: keyof FlowHandlers) => async (input: never) => {
    opening ??= import('./flow-library').then(({ libraryHandlers }) => libraryHandlers(services));
    return (await opening)[name](input);
  };
  return Object.fromEntries(names.map((name) => [name, forward(name)])) as FlowHandlers;
}
