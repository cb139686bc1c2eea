import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuItem, Text } from 'react-aria-components';
import './menu.css';

interface Props {
  label: string;
  /** Whether it is the one in force. */
  current: boolean;
  isDisabled: boolean;
  onAction(): void;
  children: ReactNode;
}

/** One line, with its description, of a `Menu` of class `menu`. */
export function MenuChoice({ label, current, children, ...rest }: Props): ReactNode {
  return (
    <MenuItem textValue={label} {...rest}>
      {current && <Check />}
      <Text slot="label">
        <bdi>{label}</bdi>
      </Text>
      <Text slot="description">
        <bdi>{children}</bdi>
      </Text>
    </MenuItem>
  );
}
