import { OctagonX } from 'lucide-react';
import type { ReactNode } from 'react';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { attempt } from '../ui/toasts';

export function StopAll({ size }: { size?: 'small' }): ReactNode {
  return (
    <Button variant="danger" size={size} icon={OctagonX} onPress={() => attempt(chaperone.stopAll())}>
      Stop all
    </Button>
  );
}
