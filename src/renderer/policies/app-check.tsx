import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { listed } from '../../shared/listed';
import type { AppMatch } from '../../shared/requests/policies';
import { chaperone } from '../bridge';
import { Button } from '../ui/button';
import { useQuery } from '../ui/hooks';
import { Sentence, Untrusted } from '../ui/untrusted';
import { type AppWarning, type ListEffect, warningFor } from './app-entries';
import { type PhoneApps, usePhoneApps } from './phone-apps';
import './list-field.css';

export interface AppCheck {
  phones: PhoneApps[];
  /** Absent until the entries, as they now are, have been compared with the apps that are now known. */
  matches?: AppMatch[];
  warnings: AppWarning[];
}

/** Compares a list with the apps of every known phone. The main process does it, with the gate's own comparisons. */
export function useAppCheck(entries: string[], effect: ListEffect): AppCheck {
  const phones = usePhoneApps();
  const known = phones.filter(({ apps }) => apps);
  const apps = known.flatMap((listed) => listed.apps ?? []);
  const models = known.map(({ phone }) => phone.model);
  const question = JSON.stringify([entries, apps]);
  const { value } = useQuery(
    async () => ({
      question,
      models: models.length > 0 ? listed(models, 'or') : undefined,
      matches: await chaperone.matchApps({ entries: [...new Set(entries)], apps }),
    }),
    [question],
  );
  const warnings = (value?.matches ?? [])
    .filter(({ entry }) => entries.includes(entry))
    .flatMap((match) => warningFor(match, effect, value?.models) ?? []);
  return { phones, warnings, matches: value?.question === question ? value.matches : undefined };
}

interface Props {
  warnings: AppWarning[];
  onChoose?(entry: string, id: string): void;
}

export function AppWarnings({ warnings, onChoose }: Props): ReactNode {
  return warnings.map(({ entry, message, choices }) => (
    <div key={entry} className="entry-warning">
      <TriangleAlert />
      <div className="entry-note">
        <Sentence>{message}</Sentence>
        {onChoose &&
          choices.map((id) => (
            <Button key={id} size="small" onPress={() => onChoose(entry, id)}>
              Use <Untrusted>{id}</Untrusted>
            </Button>
          ))}
      </div>
    </div>
  ));
}

/** The warnings for a list whose editor is closed. */
export function SavedAppWarnings({ entries, effect }: { entries: string[]; effect: ListEffect }): ReactNode {
  return <AppWarnings warnings={useAppCheck(entries, effect).warnings} />;
}
