import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { flushSync } from 'react-dom';
import type { Rule } from '../../shared/profile';
import { KIND_LEADS, KIND_WORDS, sayKinds } from '../../shared/rule-words';
import { DECISIONS, type Decision, type Kind } from '../../shared/verdict';
import { Button } from '../ui/button';
import '../ui/menu.css';

const KINDS_IN_MENU = Object.keys(KIND_WORDS) as Kind[];

/** "May…", "Ask before…" and "Never…". A rule that allows starts with an app to fill in, so it is not everywhere by accident. */
export function QuickRules({ onAdd }: { onAdd(rule: Rule): void }): ReactNode {
  const [open, setOpen] = useState<Decision>();

  function add(decision: Decision, kind: Kind): void {
    // An open menu keeps the focus, which the new rule's field needs.
    flushSync(() => setOpen(undefined));
    onAdd({ decision, kinds: [kind], ...(decision === 'allow' && { apps: [] }) });
  }

  return (
    <div className="row">
      {DECISIONS.map((decision) => (
        <MenuTrigger
          key={decision}
          isOpen={open === decision}
          onOpenChange={(isOpen) => setOpen(isOpen ? decision : undefined)}
        >
          <Button size="small">
            {KIND_LEADS[decision]}… <ChevronDown />
          </Button>
          <Popover className="popover" placement="bottom start">
            <Menu className="menu quick-rules">
              {KINDS_IN_MENU.map((kind) => (
                <MenuItem key={kind} onAction={() => add(decision, kind)}>
                  {sayKinds(decision, [kind])}
                </MenuItem>
              ))}
            </Menu>
          </Popover>
        </MenuTrigger>
      ))}
    </div>
  );
}
