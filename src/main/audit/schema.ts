import Database from 'better-sqlite3';

/** "CHAP". */
export const APPLICATION_ID = 0x43484150;

export const EMPTY_INDEX = `INSERT INTO search (search) VALUES ('delete-all');
  DELETE FROM spans;
  UPDATE upkeep SET indexed = 0;`;

/**
 * The database's `user_version` is the number of these that have run. A released one never changes.
 * A change to `indexText` needs one that empties the search index.
 */
const MIGRATIONS = [
  `CREATE TABLE events (
     id INTEGER PRIMARY KEY,
     chain TEXT NOT NULL,
     seq INTEGER NOT NULL,
     step INTEGER,
     link TEXT NOT NULL,
     tag TEXT NOT NULL,
     content TEXT,
     screen TEXT,
     serial TEXT
   ) STRICT;
   CREATE UNIQUE INDEX events_in_order ON events (chain, seq);
   CREATE INDEX events_of_step ON events (chain, step, seq) WHERE step IS NOT NULL;

   CREATE TABLE chains (
     id TEXT PRIMARY KEY,
     open INTEGER NOT NULL,
     checkpoint TEXT NOT NULL,
     signature TEXT NOT NULL
   ) STRICT;
   CREATE INDEX open_chains ON chains (id) WHERE open;

   CREATE VIRTUAL TABLE search USING fts5 (terms, content='', contentless_delete=1, detail=none, tokenize=ascii);
   CREATE TABLE spans (block INTEGER PRIMARY KEY, earliest INTEGER NOT NULL, latest INTEGER NOT NULL) STRICT;
   CREATE TABLE upkeep (indexed INTEGER NOT NULL, scrubbed INTEGER NOT NULL) STRICT;
   INSERT INTO upkeep VALUES (0, 0);`,
  // Search began to fold dashes, quotes and Arabic vowel signs.
  EMPTY_INDEX,
  // A seal must cover the index from its first row.
  `CREATE TABLE seal (id INTEGER PRIMARY KEY, sum TEXT NOT NULL, tag TEXT NOT NULL) STRICT;
   ${EMPTY_INDEX}`,
];

export const SCHEMA_VERSION: number = MIGRATIONS.length;

/** An earlier version's index holds other tokens, so it is not used. A reader cannot migrate it. */
export const INDEX_VERSION: number = MIGRATIONS.findLastIndex((sql) => sql.includes(EMPTY_INDEX)) + 1;

export function versionOf(db: Database.Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Call it inside a transaction. */
export function migrate(db: Database.Database): void {
  for (const migration of MIGRATIONS.slice(versionOf(db))) db.exec(migration);
  db.pragma(`application_id = ${APPLICATION_ID}`);
  db.pragma(`user_version = ${SCHEMA_VERSION}`);
}

/** Leaves out SQLite's own tables and those behind the search index, whose wording belongs to SQLite. */
function definitions(db: Database.Database): Map<string, string> {
  const sql = `SELECT name, sql FROM sqlite_schema
    WHERE NOT (name GLOB 'sqlite_*' OR (type = 'table' AND name GLOB 'search_*'))`;
  return new Map(db.prepare<[], [string, string]>(sql).raw().all());
}

/** The names of tables, indexes, views and triggers that are not as the migrations made them. */
export function schemaChanges(db: Database.Database): { missing: string[]; foreign: string[] } {
  const model = new Database(':memory:');
  for (const migration of MIGRATIONS.slice(0, versionOf(db))) model.exec(migration);
  const [expected, found] = [definitions(model), definitions(db)];
  model.close();
  return {
    missing: [...expected.keys()].filter((name) => !found.has(name)),
    foreign: [...found.keys()].filter((name) => found.get(name) !== expected.get(name)),
  };
}
