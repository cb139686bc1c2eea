import { expect, test } from 'vitest';
import { parseFlow } from '../load';
import { $, flowText } from '../testing/flows';
import { withoutStep } from './delete-step';
import { describeStep } from './describe';

test.each([
  ['tapOn: {id: full_name}', 'Tap Full name'],
  ['tapOn: {id: "com.a:id/payNow", label: Look around}', 'Tap Pay now'],
  ['tapOn: {text: Add, id: add, index: 1}', 'Tap "Add" (the 2nd)'],
  ['tapOn: {text: ".*", id: delete_all}', 'Tap ".*" (Delete all)'],
  ['tapOn: {id: "help|pay"}', 'Tap the item with the id "help|pay"'],
  ['assertVisible: ".*Order.*"', 'Check that text that contains "Order" shows'],
  [`inputText: ${$('SECRET_PIN')}`, 'Type the secret PIN'],
  ['launchApp', 'Open Chat afresh'],
])('%s reads as %s', (step, words) => {
  expect(describeStep(parseFlow(flowText([step]), 'f').steps[0], 'a.b', () => 'Chat')).toBe(words);
});

test.each([
  ['# a\n- back # b\n\n# c\n- scroll\n', 1, '# a\n# b\n\n# c\n- scroll\n'],
  ['- back\n- tapOn:\n    # a\n    id:  "#x"\n\n# b\n-   scroll', 2, '- back\n# a\n\n# b\n-   scroll'],
  ['  - back\n  - inputText: |\n      # text\n  - scroll\n', 2, '  - back\n  - scroll\n'],
  ['  - back\n  - scroll\n', 1, '  - scroll\n'],
  ['- back\r\n- scroll\r\n# end\r\n', 2, '- back\r\n# end\r\n'],
  ['- back\r- scroll\r- back', 2, '- back\r- back'],
  ['[back, scroll, back]', 1, '[ scroll, back]'],
  ['[back, tapOn: A, back]', 2, '[back, back]'],
])('deleting a step of %j keeps the rest', (steps, number, rest) => {
  const header = 'appId:   a.b # mine\n---\n';
  expect(withoutStep(header + steps, number)).toBe(header + rest);
});

test('a step that the flow cannot do without is not deleted', () => {
  expect(() => withoutStep(flowText(['back']), 1)).toThrow('at least one step');
  expect(() => withoutStep(flowText(['tapOn: &a A', 'tapOn: *a']), 1)).toThrow('refer to this one');
});
