import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';
import { Spinner } from './status';
import './button.css';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  variant?: 'plain' | 'primary' | 'danger' | 'quiet';
  size?: 'small' | 'large';
  icon?: LucideIcon;
  children?: ReactNode;
}

/** React Aria's own pending state leaves announcements behind that point at buttons which have gone. */
export function Button({ variant = 'plain', size, icon: Icon, isPending, children, ...rest }: Props): ReactNode {
  return (
    <AriaButton
      // Leaving a field clears its error, which would move the button in the middle of the click.
      preventFocusOnPress={rest.type === 'submit'}
      {...rest}
      {...(isPending && { type: 'button', onPress: undefined, 'aria-disabled': true })}
      className="button"
      data-variant={variant}
      data-size={size}
      data-square={!children || undefined}
    >
      {isPending ? <Spinner /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

/** A button with no text. `label` is its accessible name and its tooltip. */
export function IconButton({
  label,
  ...rest
}: Omit<Props, 'children'> & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <TooltipTrigger delay={600}>
      <Button variant="quiet" {...rest} aria-label={label} />
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
