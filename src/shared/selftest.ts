import type { Route } from './device';

export interface SelfTestStep {
  /** The same from run to run, for scripts: `state`, `tap`. */
  id: string;
  title: string;
  /** The route that it tried, such as `scrcpy`. */
  route?: string;
  status: 'ok' | 'failed' | 'skipped';
  milliseconds: number;
  /** Why it failed or was skipped. */
  cause?: string;
  fix?: string;
}

/** It holds no serial and no text from the screen, so that it can be pasted into a bug report. */
export interface SelfTestReport {
  ok: boolean;
  model: string;
  versions: { chaperone: string; phone: string; computer: string };
  /** The routes that were in use at the end. */
  routes: Pick<Route, 'job' | 'name'>[];
  /** The routes that failed, and that sessions on this phone leave alone. */
  avoided: Pick<Route, 'job' | 'name' | 'fast'>[];
  milliseconds: number;
  steps: SelfTestStep[];
}

const INDENT = ' '.repeat(9);

export function stepName({ title, route }: SelfTestStep): string {
  return route ? `${title} (${route})` : title;
}

export function stepText(step: SelfTestStep): string {
  const { status, milliseconds, cause, fix } = step;
  const timing = status === 'skipped' ? '' : `, ${milliseconds} ms`;
  const advice = [cause, fix].flatMap((line) => (line ? INDENT + line : []));
  return [`${status.padEnd(INDENT.length)}${stepName(step)}${timing}`, ...advice].join('\n');
}

export function verdictText({ steps, milliseconds }: SelfTestReport): string {
  const count = (wanted: SelfTestStep['status']): number => steps.filter(({ status }) => status === wanted).length;
  const counts = `${count('ok')} passed, ${count('failed')} failed and ${count('skipped')} skipped`;
  return `${counts}, in ${Math.ceil(milliseconds / 1000)} s.`;
}

/** What follows the steps in a report. */
export function summaryText(report: SelfTestReport): string {
  const { model, versions, routes, avoided } = report;
  const listed = (list: SelfTestReport['routes']): string => list.map(({ job, name }) => `${job}: ${name}`).join('; ');
  return [
    `${model}, ${versions.phone}. Chaperone ${versions.chaperone} on ${versions.computer}.`,
    `Routes: ${listed(routes)}.`,
    ...(avoided.length > 0 ? [`Not used on this phone until a self-test passes them: ${listed(avoided)}.`] : []),
    verdictText(report),
  ].join('\n');
}
