import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';

export function FoldButton({
  unfolded,
  onChange,
}: {
  unfolded: boolean;
  onChange(unfolded: boolean): void;
}): ReactNode {
  return (
    <Button
      variant="quiet"
      size="small"
      icon={unfolded ? ChevronsDownUp : ChevronsUpDown}
      onPress={() => onChange(!unfolded)}
    >
      {unfolded ? 'Fold' : 'Unfold'} looks and scrolls
    </Button>
  );
}
