import { ChevronDown, ShieldCheck } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Menu, MenuTrigger, Popover } from 'react-aria-components';
import type { SessionView } from '../../shared/session';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { useQuery } from '../ui/hooks';
import { MenuChoice } from '../ui/menu';
import { ProfileSummary } from '../ui/profile-summary';
import { attempt } from '../ui/toasts';
import { Name } from '../ui/untrusted';

export function ProfileMenu({ session, device }: { session: SessionView; device?: string }): ReactNode {
  const profiles = useQuery(() => chaperone.listProfiles(), []);
  const name = useId();
  return (
    <MenuTrigger onOpenChange={(open) => open && profiles.reload()}>
      {/* The profile's name is only its description, since a person may call a profile "Deny all". */}
      <Button
        variant="quiet"
        icon={ShieldCheck}
        aria-label={device ? `Switch profile on ${device}` : 'Switch profile'}
        aria-describedby={name}
      >
        <span id={name} className="bar-profile">
          <Name>{session.profile.name}</Name>
        </span>
        <ChevronDown />
      </Button>
      <Popover className="popover" placement="bottom start">
        <Menu className="menu" renderEmptyState={() => profiles.error}>
          {profiles.value?.map((profile) => (
            <MenuChoice
              key={profile.id}
              label={profile.name}
              current={profile.id === session.profile.id}
              isDisabled={profile.problem !== undefined}
              onAction={() => attempt(chaperone.switchProfile({ session: session.id, profile: profile.id }))}
            >
              <ProfileSummary summary={profile.summary} />
            </MenuChoice>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
