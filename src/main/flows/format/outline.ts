import type { OutlineStep } from '../../../shared/flow';
import { type AppName, describeSelector, describeStep } from './describe';
import type { Block, Condition, DeviceStep, Env, Step } from './flow';

/** A step at one place in a flow. A subflow that is named twice has two rows for each of its steps. */
export interface Row extends OutlineStep {
  step: Step;
  inner?: Rows;
}

export interface Rows {
  block: Block;
  onStart: Row[];
  steps: Row[];
  onComplete: Row[];
}

export function rowsOf(block: Block, appName?: AppName, prefix = '', depth = 0): Rows {
  const rows = (steps: Step[], part = '', lead = ''): Row[] =>
    steps.map((step, at) => {
      const number = `${prefix}${part}${at + 1}`;
      const text = `${lead}${describeAnyStep(step, block.appId, appName)}`;
      const inner = 'block' in step ? rowsOf(step.block, appName, `${number}.`, depth + 1) : undefined;
      return { number, depth, text, file: block.file, line: step.line, step, inner };
    });
  return {
    block,
    onStart: rows(block.onStart, 'start.', 'At the start: '),
    steps: rows(block.steps),
    onComplete: rows(block.onComplete, 'end.', 'At the end: '),
  };
}

/** Each row, followed by those inside it. */
export function flatten({ onStart, steps, onComplete }: Rows): Row[] {
  return [...onStart, ...steps, ...onComplete].flatMap((row) => [row, ...(row.inner ? flatten(row.inner) : [])]);
}

export function outlineStep({ number, depth, text, file, line }: Row): OutlineStep {
  return { number, depth, text, file, line };
}

export function describeAnyStep(step: Step, appId: string, appName?: AppName): string {
  if ('written' in step) return step.kind === 'unfilled' ? asWritten(step) : describeStep(step, appId, appName);
  return `${describeControl(step)}${step.optional ? ', if it can' : ''}`;
}

function asWritten({ written: { name, value } }: DeviceStep): string {
  return `${name}: ${JSON.stringify(value, (key, inner) => (key === 'label' ? undefined : inner))}`;
}

function describeControl(step: Exclude<Step, DeviceStep>): string {
  switch (step.kind) {
    case 'run-flow': {
      const what = step.path ? `the flow "${step.path}"` : 'these steps';
      return `Run ${what}${describeEnv(step.env)}${describeCondition('if', step.when)}`;
    }
    case 'retry': {
      const what = step.path ? `the flow "${step.path}"` : 'these steps';
      return `Try ${what}${describeEnv(step.env)}, and again if the screen does not match`;
    }
    case 'repeat':
      return `Repeat${step.times === undefined ? '' : ` ${step.times} times`}${describeCondition('while', step.while)}`;
    case 'run-script':
      return `Run the script "${step.path}"${describeEnv(step.env)}${describeCondition('if', step.when)}`;
    case 'eval-script':
      return `Work out "${step.script}"`;
    case 'assert-true':
      return `Check that "${step.condition}" is true`;
  }
}

function describeEnv(env: Env): string {
  return env.size > 0 ? ` with ${[...env].map(([name, value]) => `${name} as "${value}"`).join(', ')}` : '';
}

function describeCondition(word: string, condition: Condition = {}): string {
  const target = (step: DeviceStep): string =>
    step.kind === 'expect' ? describeSelector(step.selector) : asWritten(step);
  const { platform, visible, notVisible } = condition;
  const parts = [
    platform && `the platform is ${{ android: 'Android', ios: 'iOS' }[platform] ?? 'the web'}`,
    condition.true !== undefined && `"${condition.true}" is true`,
    visible && `${target(visible)} shows`,
    notVisible && `${target(notVisible)} does not show`,
  ].filter(Boolean);
  return parts.length > 0 ? ` ${word} ${parts.join(' and ')}` : '';
}
