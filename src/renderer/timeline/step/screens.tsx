import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import type { Status } from '../../../shared/record';
import type { Entry } from '../../../shared/timeline';
import { isRiskyEffect } from '../../../shared/verdict';
import { Dialog } from '../../ui/dialog';
import { Picture } from './picture';

const NO_AFTER: Partial<Record<Status, string>> = { denied: 'It did not run', pending: 'Not finished yet' };

function Pair({ step }: { step: Entry }): ReactNode {
  const { before, after, target, effect, status, withdrawn } = step;
  const alt = `The screen before${target ? ', with the target marked' : ''}`;
  return (
    <span className="screens">
      <span className="screens-one">
        <span className="caption">Before</span>
        <Picture id={before} alt={alt} target={target?.area} risky={isRiskyEffect(effect)} />
      </span>
      <span className="screens-one">
        <span className="caption">{after && after === before ? 'After (the same)' : 'After'}</span>
        <Picture id={after} alt="The screen after" absent={withdrawn ? NO_AFTER.denied : status && NO_AFTER[status]} />
      </span>
    </span>
  );
}

export function Screens({ step }: { step: Entry }): ReactNode {
  const [large, setLarge] = useState(false);
  return (
    <>
      <Button className="step-screens" aria-label="Enlarge the pictures" onPress={() => setLarge(true)}>
        <Pair step={step} />
      </Button>
      {large && (
        <Dialog title="The phone’s screen" wide onClose={() => setLarge(false)}>
          <Pair step={step} />
        </Dialog>
      )}
    </>
  );
}
