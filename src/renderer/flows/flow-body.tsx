import type { ReactNode } from 'react';
import { counted } from '../../shared/counted';
import { type FlowRun, type ListedFlow, ownSteps } from '../../shared/flow';
import { Notice } from '../ui/status';
import { Name, Untrusted } from '../ui/untrusted';
import { StepList } from './step-list';

export function summaryOf({ outline }: ListedFlow): string {
  return outline
    ? `${counted(ownSteps(outline.steps), 'step')} in ${outline.apps.join(', ')}`
    : 'It cannot run as it is';
}

export function FlowHead({ flow, children }: { flow: ListedFlow; children: ReactNode }): ReactNode {
  return (
    <div className="sheet-head row">
      <div className="grow">
        <h2>
          <Name>{flow.name}</Name>
        </h2>
        <p className="muted small truncate">
          <Untrusted>{summaryOf(flow)}</Untrusted>
        </p>
      </div>
      {children}
    </div>
  );
}

interface StepsProps {
  flow: ListedFlow;
  run?: FlowRun;
  onDelete?(step: number): void;
}

export function FlowSteps({ flow: { outline, problem }, run, onDelete }: StepsProps): ReactNode {
  if (outline) return <StepList steps={run?.steps ?? outline.steps} onDelete={onDelete} />;
  return (
    <Notice tone="danger" title="This flow cannot run">
      <span className="flow-lines">{problem}</span>
    </Notice>
  );
}
