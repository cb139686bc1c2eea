import { messageOf, PlainError } from '../../shared/errors';
import { codeOf, isDiskFull } from '../system/error-code';
import { RecordError } from './contract';

/** Moving the database alone would be reported as a loss. */
export const START_AFRESH = 'move audit.db, signing-key.pem and sessions/ away to start a new record';

export class DamageError extends RecordError {
  constructor(readonly detail: string) {
    super(
      `The record's database is damaged (${detail}). Restart Chaperone: it will set the damaged one aside and start a new one.`,
    );
  }
}

/** Says in plain words why the record could not be used. */
export function explain(error: unknown, verb: 'read' | 'written'): PlainError {
  if (error instanceof PlainError) return error;
  const code = codeOf(error);
  if (code === 'SQLITE_CORRUPT_VTAB') {
    return new RecordError('The search index is damaged. `chaperone audit reindex` rebuilds it from the events.');
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return new DamageError(messageOf(error));
  const because = (cause: string): RecordError => new RecordError(`The record cannot be ${verb}: ${cause}.`);
  if (isDiskFull(error)) return because('the disk is full. Free some space, then try again');
  if (code === 'EROFS' || code.startsWith('SQLITE_READONLY')) return because('its disk or folder is read-only');
  if (code.startsWith('SQLITE_BUSY'))
    return because('another program has kept audit.db locked. Close it and try again');
  if (code.startsWith('SQLITE_IOERR') || code === 'EFBIG') {
    return because(`the disk refused (${messageOf(error)}). It may be full, over a quota or failing`);
  }
  if (error instanceof SyntaxError) return because('an event in it is not valid. Run `chaperone audit verify`');
  return because(messageOf(error));
}
