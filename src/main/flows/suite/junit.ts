import type { FlowRun } from '../../../shared/flow';
import { html as xml } from '../../system/html';

/** One test case for the flow, as Maestro reports it. `run` is absent if the flow never began. */
export function junitReport(name: string, seconds: number, problem: string | undefined, run?: FlowRun): string {
  const time = seconds.toFixed(3);
  const failures = problem === undefined ? 0 : 1;
  const steps = run?.steps.map(
    ({ text, state, number }) => `${number}. ${text}: ${state === 'waiting' ? 'not run' : state}`,
  );
  const failure =
    problem !== undefined && xml`\n      <failure message="${problem.replaceAll('\n', ' ')}">${problem}</failure>`;
  const report = xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="${failures}" time="${time}">
  <testsuite name="Chaperone" tests="1" failures="${failures}" errors="0" skipped="0" time="${time}">
    <testcase name="${name}" classname="${name}" time="${time}">${failure}
      <system-out>${steps?.join('\n')}</system-out>
    </testcase>
  </testsuite>
</testsuites>
`;
  // XML has no way to write these two.
  return report.text.replace(/[\uFFFE\uFFFF]/g, '\uFFFD');
}
