import { sep } from 'node:path';
import { RECORDED_STATES } from '../../../shared/flow-record';
import { type Markup, html as xml } from '../../system/html';
import { type Attempt, type Case, detailsOf, hasPassed, type Outcome, outcomeOf, secondsOf } from './results';

export interface JunitRun {
  cases: Case[];
  startedAt: Date;
  seconds: number;
  /** The paths at which the record's pictures were written, by their ids. */
  pictures: Map<string, string>;
  /** What went wrong with a device, which the flows' results may not show. */
  warnings: string[];
}

const ELEMENTS = { passed: '', failed: 'failure', refused: 'failure', error: 'error', skipped: 'skipped' };

/** One test case for each flow, with the attributes and properties that Maestro gives it. */
export function junitReport({ cases, startedAt, seconds, pictures, warnings }: JunitRun): string {
  const count = (element: string): number =>
    cases.filter((each) => ELEMENTS[outcomeOf(each).verdict] === element).length;
  const totals = xml`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" time="${seconds.toFixed(3)}"`;
  const timestamp = startedAt.toISOString().slice(0, 19);
  const report = xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite name="Chaperone" ${totals} skipped="${count('skipped')}" timestamp="${timestamp}">${cases.map((each) => testCase(each, pictures))}${
    warnings.length > 0 && xml`\n    <system-err>${warnings.join('\n')}</system-err>`
  }
  </testsuite>
</testsuites>
`;
  // XML has no way to write these two, or half of a surrogate pair.
  return report.text.toWellFormed().replace(/[\uFFFE\uFFFF]/g, '\uFFFD');
}

function testCase(each: Case, pictures: JunitRun['pictures']): Markup {
  const { name, file, tags, attempts } = each;
  const { junitId = name, junitClassname = name, ...own } = each.flow?.properties ?? {};
  const last = attempts.at(-1);
  const properties = [
    ...Object.entries(own),
    ['tags', tags.join(', ')],
    ['session', last?.session],
    ['device', last?.device],
    ['attempts', attempts.length > 1 ? `${attempts.length}` : ''],
  ].flatMap(([key, value]) => (value ? xml`\n        <property name="${key}" value="${value}"/>` : []));
  // Maven Surefire's elements for earlier attempts, which CI systems show as a flaky test.
  const earlier = attempts.slice(0, -1).map((attempt) => {
    const element = `${hasPassed(each) ? 'flaky' : 'rerun'}${attempt.verdict === 'error' ? 'Error' : 'Failure'}`;
    return problemElement(element, attempt, xml`<stackTrace>${detailsOf(attempt)}</stackTrace>`);
  });
  const outcome = outcomeOf(each);
  const element = ELEMENTS[outcome.verdict];
  // Jenkins and GitLab attach the file that such a line names.
  const attached = [...new Set(attempts.toReversed().flatMap(({ picture = '' }) => pictures.get(picture) ?? []))];
  const output = [...stepLines(last), ...attached.map((path) => `[[ATTACHMENT|${path}]]`)];
  return xml`
    <testcase id="${junitId}" name="${name}" classname="${junitClassname}" file="${file.replaceAll(sep, '/')}" time="${secondsOf(each).toFixed(3)}">${
      properties.length > 0 && xml`\n      <properties>${properties}\n      </properties>`
    }${element !== '' && problemElement(element, outcome, xml`${detailsOf(outcome)}`)}${earlier}
      <system-out>${output.join('\n')}</system-out>
    </testcase>`;
}

function problemElement(element: string, { verdict, problem = '' }: Outcome, body: Markup): Markup {
  const type = element !== 'skipped' && xml` type="${verdict}"`;
  return xml`\n      <${element} message="${problem.replaceAll('\n', ' ')}"${type}>${body}</${element}>`;
}

function stepLines(attempt: Attempt | undefined): string[] {
  const { steps = [], log = [] } = attempt?.run ?? {};
  const lines = steps.map(({ number, text, state }) => `${number}. ${text}: ${RECORDED_STATES[state]}`);
  // A script may print the phone's text, which must not make CI publish a file.
  return [...lines, ...log].map((line) => line.replace(/\[\[(?=ATTACHMENT)/gi, '[ ['));
}
