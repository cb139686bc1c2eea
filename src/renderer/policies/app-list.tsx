import { Smartphone } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../ui/button';
import { Sentence } from '../ui/untrusted';
import { type AppCheck, AppWarnings, useAppCheck } from './app-check';
import { type ListEffect, looksLikeId, replaceEntry, splitEntries } from './app-entries';
import { AppPicker } from './app-picker';
import { ListField, type ListFieldProps } from './list-field';
import { type PhoneApps, readApps, useAppName, useReadyPhones } from './phone-apps';

type Props = ListFieldProps & { effect: ListEffect };

/** Says why a list has not been checked, and offers to check it against the first phone that has not been read. */
function CheckStatus({ phones }: { phones: PhoneApps[] }): ReactNode {
  const known = phones.filter(({ apps }) => apps).map(({ phone }) => phone.id);
  const unread = useReadyPhones().find(({ id, simulated }) => !known.includes(id) && !(simulated && known.length > 0));
  const { reading, error } = phones.find(({ phone }) => phone.id === unread?.id) ?? {};
  if (known.length > 0 && !unread) return null;
  return (
    <div className="entry-note muted">
      {known.length === 0 && 'Not checked, since no phone’s apps are known.'}
      {error && <Sentence>{`The apps could not be listed: ${error}`}</Sentence>}
      {unread && (
        <Button size="small" isPending={reading} onPress={() => readApps(unread)}>
          Check against <bdi>{unread.model}</bdi>
        </Button>
      )}
    </div>
  );
}

/** Replaces each typed name with its id, once exactly one known app has that name. Saved entries are left alone. */
function useNameResolution({ entries, effect, onChange }: Props, check: AppCheck): (typed: string[]) => void {
  const [pending, setPending] = useState<string[]>([]);
  useEffect(() => {
    const { matches, phones } = check;
    if (!matches || phones.some(({ reading }) => reading)) return;
    const realIds = phones.flatMap(({ phone, apps = [] }) => (phone.simulated ? [] : apps.map(({ id }) => id)));
    let resolved = entries;
    const unresolved: string[] = [];
    for (const { entry, byId, byName } of matches.filter((match) => pending.includes(match.entry))) {
      const id = byId.length === 0 && byName.length === 1 ? byName[0] : undefined;
      if (id === undefined) unresolved.push(entry);
      // The demo phone's id would restrict nothing on a real phone, so the name stays beside it.
      else
        resolved = replaceEntry(resolved, entry, effect === 'restricts' && !realIds.includes(id) ? [id, entry] : [id]);
    }
    // A name stays pending until its id shows in `entries`: two lists that change at once can undo each other's change.
    if (resolved.join() !== entries.join()) onChange(resolved);
    else if (unresolved.length < pending.length) setPending(unresolved);
  });
  return (typed) => setPending([...pending, ...typed]);
}

/** The editor of every list of apps. They are picked from a phone, or typed as names, ids and patterns. */
export function AppList(props: Props): ReactNode {
  const { label, entries, effect, problems, onChange } = props;
  const [picking, setPicking] = useState(false);
  const nameOf = useAppName();
  const check = useAppCheck(entries, effect);
  const resolve = useNameResolution(props, check);
  const realPhone = useReadyPhones().find(({ simulated }) => !simulated);
  const apps = check.phones.flatMap((listed) => listed.apps ?? []);
  const isRefused = (entry: string): boolean => problems.some((problem) => problem.entry === entry);
  const warnings = check.warnings.filter(({ entry, choices }) => choices.length > 0 || !isRefused(entry));

  function onTyped(typed: string[]): void {
    resolve(typed);
    if (realPhone && !typed.every(looksLikeId)) void readApps(realPhone);
  }

  return (
    <ListField
      {...props}
      placeholder="Pick, or type a name or an id such as com.example.*"
      split={(typed) => splitEntries(typed, apps)}
      onTyped={onTyped}
      nameOf={(entry) =>
        nameOf(entry) ??
        (effect === 'restricts' && !looksLikeId(entry) && !isRefused(entry) ? 'Any app named' : undefined)
      }
      flagged={warnings.map(({ entry }) => entry)}
      notes={
        entries.length > 0 && (
          <>
            <AppWarnings warnings={warnings} onChoose={(entry, id) => onChange(replaceEntry(entries, entry, [id]))} />
            <CheckStatus phones={check.phones} />
          </>
        )
      }
    >
      <Button icon={Smartphone} onPress={() => setPicking(true)}>
        Pick apps…
      </Button>
      {picking && <AppPicker title={label} picked={entries} onChange={onChange} onClose={() => setPicking(false)} />}
    </ListField>
  );
}
