import { counted } from '../../shared/counted';
import type { Check } from '../../shared/doctor';
import type { VerifyScope } from '../../shared/timeline';
import { START_AFRESH } from '../audit/faults';
import type { AuditReader } from '../audit/reader';

export async function checkRecord(reader: AuditReader, scope?: VerifyScope): Promise<Check[]> {
  const about = { id: 'record', title: 'Record' };
  const { ok, sessions, events, problems, setAside, wholeCheckAt } = await reader.verify({}, scope);
  if (!ok) {
    const finding = problems[0]?.message ?? 'It does not verify.';
    const fix = `Do not rely on it as evidence. Restore ${reader.home} from a backup, or ${START_AFRESH}.`;
    return [{ ...about, status: 'failed', finding, fix, help: 'timeline' }];
  }
  const since = wholeCheckAt
    ? ` The whole record was last checked on ${new Date(wholeCheckAt).toLocaleString('sv')}.`
    : '';
  const whole = `${counted(events, 'event')} in ${counted(sessions, 'session')} verify.${since}`;
  const damaged = setAside.map(
    (folder): Check => ({
      id: `record:${folder}`,
      title: 'Old record',
      status: 'warning',
      finding: `A damaged record was moved to ${folder}.`,
      fix: 'Keep the folder elsewhere if you may need it, or delete it.',
    }),
  );
  return [{ ...about, status: 'ok', finding: sessions > 0 ? whole : 'Nothing has been recorded yet.' }, ...damaged];
}
