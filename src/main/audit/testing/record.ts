import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { openAudit } from '../audit';
import { openRecord } from '../opening';
import { search } from '../search/timeline';
import { openForReading } from '../store';
import { verifyRecord } from '../verify/verify';
import { idleJob, recordErrand } from './samples';

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-record-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function openTestAudit(home = tempFolder()) {
  const audit = openAudit(home);
  onTestFinished(() => audit.close());
  return { home, audit };
}

export function chainsOf(home) {
  const { chains } = openRecord(home);
  onTestFinished(() => chains.store.close());
  return chains;
}

/** A closed record that holds this many sessions of the sample errand. */
export function recordedHome(count = 1) {
  const { home, audit } = openTestAudit();
  const ids = Array.from({ length: count }, () => recordErrand(audit));
  audit.close();
  return { home, ids, id: ids[0] };
}

export function read(home, work) {
  const store = openForReading(home);
  try {
    return work(store);
  } finally {
    store.close();
  }
}

export const find = (home, query = {}) => read(home, (store) => search(store, query).entries);

export const verify = (home) => verifyRecord(home, idleJob);

/** Changes the database as someone with an SQLite shell would. */
export function edit(home, change) {
  const db = new Database(join(home, 'audit.db'));
  db.unsafeMode();
  try {
    return typeof change === 'string' ? db.exec(change) : change(db);
  } finally {
    db.close();
  }
}
