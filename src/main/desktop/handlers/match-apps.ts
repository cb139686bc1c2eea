import type { App } from '../../../shared/device';
import { fold } from '../../../shared/fold';
import type { AppMatch } from '../../../shared/requests/policies';
import { matchesAny } from '../../policy/text';

/** Which of these apps each entry of a list would match, compared as the gate compares them. */
export function matchApps(entries: string[], apps: App[]): AppMatch[] {
  const ids = [...new Set(apps.map(({ id }) => id))];
  const named = Map.groupBy(apps, ({ name }) => fold(name));
  return entries.map((entry) => ({
    entry,
    byId: ids.filter((id) => matchesAny([entry], id)),
    byName: [...new Set(named.get(fold(entry))?.map(({ id }) => id))],
  }));
}
