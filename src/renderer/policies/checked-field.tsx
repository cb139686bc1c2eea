import { type ComponentProps, type ReactNode, useId } from 'react';
import { Field } from '../ui/fields';
import { Sentence } from '../ui/untrusted';
import type { Problem } from './problems';

export type FieldProblem = Pick<Problem, 'entry' | 'message'>;

export function FieldProblems({ id, problems }: { id: string; problems: FieldProblem[] }): ReactNode {
  return (
    <div id={id} className="field-error" hidden={problems.length === 0}>
      {[...new Set(problems.map(({ message }) => message))].map((message) => (
        <p key={message}>
          <Sentence>{message}</Sentence>
        </p>
      ))}
    </div>
  );
}

export function CheckedField({ problems, ...rest }: ComponentProps<typeof Field> & { problems: Problem[] }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <Field {...rest} validationBehavior="aria" isInvalid={problems.length > 0} aria-describedby={id} />
      <FieldProblems id={id} problems={problems} />
    </div>
  );
}
