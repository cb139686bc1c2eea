import { styleText } from 'node:util';
import { changeFacts } from '../../shared/change-facts';
import type { Answer, Card } from '../../shared/session';
import type { Supervisor } from '../session/supervisor';
import { printable } from '../system/terminal';
import { saysYes } from './yes-or-no';

export const hasTerminal = (): boolean => process.stdin.isTTY === true && process.stdout.isTTY === true;

/** Shows each card as text. A terminal is asked for the answer; without one, `standIn` gives it. */
export function answerCardsInTerminal(supervisor: Supervisor, standIn: (card: Card) => Answer): void {
  const seen = new Set<string>();
  const handle = async (card: Card): Promise<void> => {
    console.log(`\n${render(card)}`);
    const answer = hasTerminal() ? await askTerminal() : standIn(card);
    if (!hasTerminal()) console.log(`  └ ${answer.choice === 'approve' ? 'Approved' : 'Denied'} by the script.`);
    console.log();
    supervisor.answer(card.id, answer);
  };
  supervisor.events.on('change', () => {
    for (const card of supervisor.overview().cards.filter(({ id }) => !seen.has(id))) {
      seen.add(card.id);
      void handle(card);
    }
  });
}

function render({ summary, effect, details, binds, changes = [], reasons, warnings, claim }: Card): string {
  const lines = [
    ...[...changes.flatMap(changeFacts), ...details, ...binds].map(({ label, value }) =>
      printable(`${label}: ${value}`),
    ),
    ...reasons.map((reason) => printable(`Why you are asked: ${reason}`)),
    ...warnings.map((warning) => styleText('yellow', printable(`Warning: ${warning}`))),
    ...(claim ? [styleText('dim', printable(`The agent claims: ${claim}`))] : []),
  ];
  const title = styleText(effect === 'interact' ? 'bold' : ['bold', 'red'], printable(summary));
  return [`  ┌ ${title}`, ...lines.map((line) => `  │ ${line}`)].join('\n');
}

async function askTerminal(): Promise<Answer> {
  return { choice: (await saysYes('  └ Approve?')) ? 'approve' : 'deny' };
}
