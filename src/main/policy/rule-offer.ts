import type { Case } from '../../shared/case';
import { type Profile, type Rule, ruleSchema } from '../../shared/profile';
import type { RuleOffer } from '../../shared/session';
import type { Kind } from '../../shared/verdict';
import { isKind } from './apps';
import { judge } from './judge';

/** Pasting is among them because the clipboard may hold text that was copied in any app. */
const NEVER_ALWAYS: Kind[] = ['pay', 'password', 'paste', 'unknown'];

/** The rules that a card about this case may save. Each is offered only if it would settle the same case next time. */
export function ruleOffer(profile: Profile, subject: Case): RuleOffer | undefined {
  const { kinds = [], effect, reach, tool, app, view } = subject;
  const place = placeOf(subject);
  if (!place || kinds.length === 0) return undefined;
  const ifItSettles = (fields: object): Rule | undefined => {
    const rule = ruleSchema.safeParse({ ...fields, ...place, ...(reach === 'app' && { tools: [tool] }) }).data;
    const tried = rule && judge({ ...profile, rules: [...(profile.rules ?? []), rule] }, subject, []);
    return tried?.decision === rule?.decision ? rule : undefined;
  };
  // A permission prompt or a share sheet serves every app, so a rule about it would too.
  const servesAnyApp = reach === 'input' && (view.system || isKind('consent', app));
  const mayAllow = !servesAnyApp && !kinds.some((kind) => NEVER_ALWAYS.includes(kind));
  const effects = effect === 'manage' && { effects: [effect] };
  const always = mayAllow ? ifItSettles({ decision: 'allow', kinds, ...effects }) : undefined;
  // Only the gravest kind, or refusing "Send $40" for good would stop every message.
  const never = ifItSettles({ decision: 'deny', kinds: kinds.slice(0, 1) });
  const where = place.hosts?.[0] ?? (app && profile.appName?.(app)) ?? app ?? '';
  return (always ?? never) && { where, always, never };
}

/** A link is bound to its host, and a page to its site. Absent where the place is not certain. */
function placeOf({ app, url, page, reach }: Case): Pick<Rule, 'apps' | 'hosts'> | undefined {
  const isLiteral = (name: string | undefined): name is string => !!name && !name.includes('*');
  if (url) return !url.typed && isLiteral(url.host) ? { hosts: [url.host] } : undefined;
  if (!isLiteral(app)) return undefined;
  if (reach !== 'input' || !(page || isKind('browser', app))) return { apps: [app] };
  const [host, another] = page?.match === 'exact' ? page.hosts : [];
  return isLiteral(host) && !another ? { apps: [app], hosts: [host] } : undefined;
}
