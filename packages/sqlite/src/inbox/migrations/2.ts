const NOW_MS = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";
const unlessErased = (column: string): string => `iif(typeof(${column}) = 'blob', NULL, ${column})`;

/**
 * Format 2. SQLite's DDL has no conditions, so each changed table gets a new name. Run again, this
 * copies the empty tables that migration 1 has made once more, and drops them.
 */
export const migration2 = (inbox: string): string => `
-- SQLite can leave a copy of a row behind when it moves it, even with secure_delete. So what can be
-- erased is in log, deliveries and history, whose rows never change size. It is erased by writing
-- as many zero bytes over it, as a BLOB.
CREATE TABLE IF NOT EXISTS ${inbox}_log (
  ref TEXT NOT NULL,
  namespace TEXT NOT NULL,
  tenant TEXT,
  provider TEXT NOT NULL,
  type TEXT NOT NULL,
  occurred_at TEXT,
  sequence REAL,
  received_us INTEGER NOT NULL,
  delivery_id INTEGER,
  is_batched INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  is_id_private INTEGER NOT NULL,
  id_digest TEXT,
  key TEXT,
  id TEXT,
  subject TEXT,
  origin TEXT,
  trace TEXT,
  sealed TEXT,
  extra TEXT
);
CREATE TABLE IF NOT EXISTS ${inbox}_copies (
  ref TEXT,
  delivery_id INTEGER,
  received_us INTEGER NOT NULL,
  origin TEXT,
  PRIMARY KEY (ref, delivery_id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_jobs (
  ref TEXT NOT NULL,
  consumer TEXT NOT NULL,
  namespace TEXT NOT NULL,
  tenant TEXT,
  type TEXT NOT NULL,
  received_us INTEGER NOT NULL,
  lane TEXT,
  rank TEXT NOT NULL,
  state TEXT NOT NULL,
  attempts INTEGER NOT NULL,
  due_us INTEGER NOT NULL,
  changed_us INTEGER NOT NULL,
  started_us INTEGER,
  passed_by TEXT,
  put_off_us INTEGER,
  cause TEXT
);
CREATE TABLE IF NOT EXISTS ${inbox}_queue (
  lane TEXT NOT NULL,
  consumer TEXT NOT NULL,
  namespace TEXT NOT NULL,
  tier INTEGER NOT NULL,
  turn TEXT NOT NULL,
  due_us INTEGER NOT NULL,
  own_tier INTEGER NOT NULL,
  own_turn TEXT NOT NULL,
  woken_tier INTEGER,
  token TEXT,
  ref TEXT,
  started_us INTEGER,
  UNIQUE (lane, consumer)
);
CREATE TABLE IF NOT EXISTS ${inbox}_history (
  id INTEGER PRIMARY KEY,
  ref TEXT NOT NULL,
  consumer TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  started_us INTEGER NOT NULL,
  ended_us INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  error TEXT,
  sealed TEXT
);
CREATE TABLE IF NOT EXISTS ${inbox}_totals (
  namespace TEXT NOT NULL,
  consumer TEXT NOT NULL,
  state TEXT NOT NULL,
  count INTEGER NOT NULL,
  last_received_us INTEGER
);
CREATE TABLE IF NOT EXISTS ${inbox}_workers (
  namespace TEXT,
  consumer TEXT,
  id TEXT,
  crew TEXT NOT NULL,
  expires_us INTEGER NOT NULL,
  PRIMARY KEY (namespace, consumer, id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_consumers (
  namespace TEXT,
  consumer TEXT,
  is_removed INTEGER NOT NULL,
  from_us INTEGER NOT NULL,
  is_from_date INTEGER NOT NULL,
  swept_us INTEGER NOT NULL,
  swept_ref TEXT NOT NULL,
  sweep_to_us INTEGER,
  PRIMARY KEY (namespace, consumer)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_pauses (
  id TEXT PRIMARY KEY,
  namespace TEXT NOT NULL,
  consumer TEXT,
  tenant TEXT,
  type TEXT,
  is_automatic INTEGER NOT NULL,
  actor TEXT,
  reason TEXT,
  since_us INTEGER NOT NULL,
  until_us INTEGER
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_keys (
  id TEXT PRIMARY KEY,
  since_us INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_held (
  id TEXT NOT NULL UNIQUE,
  likeness TEXT NOT NULL,
  namespace TEXT NOT NULL,
  tenant TEXT NOT NULL,
  held_us INTEGER NOT NULL,
  expires_us INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  is_signed INTEGER NOT NULL,
  is_erased INTEGER NOT NULL,
  met TEXT NOT NULL,
  sealed TEXT,
  body BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS ${inbox}_plans (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  state TEXT NOT NULL,
  details TEXT NOT NULL,
  call TEXT,
  is_resetting INTEGER NOT NULL,
  is_awaited INTEGER NOT NULL,
  pages INTEGER NOT NULL,
  next_page INTEGER NOT NULL,
  count INTEGER NOT NULL,
  action_id INTEGER,
  planned_us INTEGER NOT NULL,
  updated_us INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS ${inbox}_targets (
  plan_id TEXT NOT NULL,
  page INTEGER NOT NULL,
  targets TEXT NOT NULL,
  UNIQUE (plan_id, page)
);
CREATE TABLE IF NOT EXISTS ${inbox}_shares (
  tenant TEXT,
  action_id INTEGER,
  count INTEGER NOT NULL,
  PRIMARY KEY (tenant, action_id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_watches (
  name TEXT PRIMARY KEY,
  token TEXT NOT NULL,
  due_us INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_problems (
  watch TEXT,
  key TEXT,
  details TEXT NOT NULL,
  PRIMARY KEY (watch, key)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ${inbox}_format (
  version INTEGER PRIMARY KEY,
  oldest_reader INTEGER NOT NULL,
  applied_us INTEGER NOT NULL
);

INSERT INTO ${inbox}_log (ref, namespace, tenant, provider, type, occurred_at, sequence, received_us,
  delivery_id, is_batched, bytes, is_id_private, id_digest, key, id, subject, extra)
SELECT ref, namespace, tenant, provider, type, occurred_at, sequence, received_us,
  delivery_id, is_batched, bytes, is_id_private, id_digest,
  ${['key', 'id', 'subject', 'extra'].map(unlessErased).join(', ')}
FROM ${inbox}_events JOIN ${inbox}_texts USING (event) ORDER BY event;

INSERT INTO ${inbox}_copies (ref, delivery_id, received_us)
SELECT ref, delivery_id, received_us FROM ${inbox}_events WHERE is_batched;

-- The failures so far share one cause.
INSERT INTO ${inbox}_jobs (ref, consumer, namespace, tenant, type, received_us, lane, rank, state,
  attempts, due_us, changed_us, cause)
SELECT ref, '', namespace, tenant, type, received_us, lane, replace(rank, 'c33fffffffffffff', 'c33g'),
  iif(state = 'running', 'waiting', state), attempts - (state = 'running'),
  iif(state = 'waiting' AND due_at > ${NOW_MS}, due_at * 1000, 0),
  iif(state IN ('waiting', 'running'), due_at, finished_at) * 1000,
  CASE WHEN state = 'ignored' THEN type
    WHEN state = 'failed' OR state IN ('waiting', 'running') AND attempts > (state = 'running') THEN '00000000' END
FROM ${inbox}_events;

INSERT INTO ${inbox}_queue (lane, consumer, namespace, tier, turn, due_us, own_tier, own_turn, token, ref, started_us)
SELECT lane, '', open.namespace,
  CASE WHEN token IS NOT NULL THEN 0 WHEN first_due > ${NOW_MS} THEN 4 ELSE 2 + coalesce(is_replay, 0) END,
  iif(token IS NOT NULL OR first_due > ${NOW_MS}, ':', own_turn),
  iif(token IS NOT NULL, due_at, first_due) * 1000,
  2 + coalesce(is_replay, 0), own_turn, token,
  iif(token IS NOT NULL, running, NULL), iif(token IS NOT NULL, coalesce(started_at, ${NOW_MS}) * 1000, NULL)
FROM (
  SELECT lane, namespace, ':' || coalesce(tenant, '') AS own_turn, min(due_at) AS first_due,
    max(iif(state = 'running', ref, NULL)) AS running, max(iif(state = 'running', started_at, NULL)) AS started_at
  FROM ${inbox}_events WHERE state IN ('waiting', 'running') GROUP BY lane
) AS open LEFT JOIN ${inbox}_lanes USING (lane);

INSERT INTO ${inbox}_history (id, ref, consumer, attempt, started_us, ended_us, outcome, error)
SELECT id, ref, '', attempt, started_at * 1000, ended_at * 1000, outcome, ${unlessErased('error')}
FROM ${inbox}_attempts;

INSERT INTO ${inbox}_consumers
SELECT DISTINCT namespace, '', 0, 0, 0, 0, '', NULL FROM ${inbox}_events WHERE state <> 'waiting' OR attempts > 0;

INSERT INTO ${inbox}_totals
SELECT namespace, '', iif(state = 'running', 'waiting', state), count(*), max(received_us)
FROM ${inbox}_events GROUP BY namespace, state
UNION ALL SELECT namespace, '', 'waiting', 0, max(last_received_us) FROM ${inbox}_counts GROUP BY namespace;

INSERT INTO ${inbox}_shares
SELECT event.tenant, action_id, count(*) FROM ${inbox}_changes JOIN ${inbox}_events AS event USING (ref)
JOIN ${inbox}_actions AS record ON record.id = action_id
WHERE event.tenant IS NOT NULL AND record.tenant IS NULL GROUP BY 1, 2;

-- Code of format 1 fails at its next statement, and will not start.
DROP TABLE ${inbox}_events;
DROP TABLE ${inbox}_texts;
DROP TABLE ${inbox}_lanes;
DROP TABLE ${inbox}_attempts;
DROP TABLE ${inbox}_counts;
-- With this name taken, the DDL of format 1 cannot make its tables again, where nobody would read them.
CREATE INDEX ${inbox}_texts ON ${inbox}_version (version);
INSERT OR IGNORE INTO ${inbox}_version VALUES (2);
INSERT OR IGNORE INTO ${inbox}_format VALUES (2, 2, ${NOW_MS} * 1000);

CREATE UNIQUE INDEX IF NOT EXISTS ${inbox}_log_by_ref ON ${inbox}_log (ref);
CREATE INDEX IF NOT EXISTS ${inbox}_log_by_id ON ${inbox}_log (id_digest);
CREATE INDEX IF NOT EXISTS ${inbox}_copies_by_id ON ${inbox}_copies (delivery_id);
CREATE UNIQUE INDEX IF NOT EXISTS ${inbox}_jobs_by_ref ON ${inbox}_jobs (ref, consumer);
CREATE INDEX IF NOT EXISTS ${inbox}_jobs_by_lane ON ${inbox}_jobs (lane, consumer, state, due_us, rank, received_us);
CREATE INDEX IF NOT EXISTS ${inbox}_jobs_by_state ON ${inbox}_jobs (namespace, state, received_us, type, consumer);
CREATE INDEX IF NOT EXISTS ${inbox}_jobs_by_tenant ON ${inbox}_jobs (tenant, namespace, state, received_us, consumer);
CREATE INDEX IF NOT EXISTS ${inbox}_jobs_by_cause ON ${inbox}_jobs (namespace, state, cause, consumer, received_us)
  WHERE cause IS NOT NULL;
CREATE INDEX IF NOT EXISTS ${inbox}_queue_by_turn ON ${inbox}_queue (namespace, consumer, tier, turn, due_us);
CREATE INDEX IF NOT EXISTS ${inbox}_held_by_tenant ON ${inbox}_held
  (namespace, tenant, held_us, id, expires_us, bytes, is_signed, is_erased, met);
CREATE INDEX IF NOT EXISTS ${inbox}_held_alike ON ${inbox}_held (likeness);
CREATE INDEX IF NOT EXISTS ${inbox}_held_by_expiry ON ${inbox}_held (expires_us);
CREATE INDEX IF NOT EXISTS ${inbox}_plans_by_state ON ${inbox}_plans (state, updated_us);
CREATE INDEX IF NOT EXISTS ${inbox}_plans_by_call ON ${inbox}_plans (call);
CREATE INDEX IF NOT EXISTS ${inbox}_history_by_ref ON ${inbox}_history (ref);
`;
