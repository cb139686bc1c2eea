import { counted } from '../../../shared/counted';
import { describeProblem, FlowError, type Problem } from '../../flows/format/problems';
import { FlowLibrary } from '../../flows/library';
import { loadFlow } from '../../flows/load';
import type { FoundFlow } from '../../flows/suite/find';
import { type SelectOptions, selectFlows } from '../../flows/suite/plan';
import { homeFolder } from '../../paths';
import { printable } from '../../system/terminal';

function problemsOf({ file, folder, saved }: FoundFlow, library: FlowLibrary): Problem[] {
  try {
    if (saved === undefined) loadFlow(file, folder);
    else library.load(saved);
    return [];
  } catch (error) {
    if (error instanceof FlowError) return error.problems;
    throw error;
  }
}

export function checkFlows(paths: string[], { json, ...options }: SelectOptions & { json?: boolean }): void {
  const library = new FlowLibrary(homeFolder());
  const results = selectFlows(paths, { ...options, library }).flows.map((flow) => {
    const problems = problemsOf(flow, library);
    return { file: flow.file, ok: problems.length === 0, problems };
  });
  const failed = results.filter(({ ok }) => !ok).length;
  // Flows that share a subflow share its problems, which are printed once.
  const problems = new Set(results.flatMap((result) => result.problems.map(describeProblem)));
  const summary = `Checked ${counted(results.length, 'flow')}: ${failed > 0 ? `${failed} cannot run` : 'no problems'}.`;
  const lines = json ? results.map((result) => JSON.stringify(result)) : [...problems, summary].map(printable);
  console.log(lines.join('\n'));
  if (failed > 0) process.exitCode = 1;
}
