PRAGMA secure_delete = ON;
SAVEPOINT hookonce;
CREATE TABLE hookonce_inbox_migrating (unused);
DROP TABLE hookonce_inbox_migrating;

CREATE TABLE IF NOT EXISTS hookonce_markers (
  key TEXT PRIMARY KEY,
  repeats INTEGER NOT NULL DEFAULT 0,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS hookonce_markers_expiry ON hookonce_markers (expires_at);
CREATE TABLE IF NOT EXISTS hookonce_inbox_version (version INTEGER PRIMARY KEY);

CREATE TABLE IF NOT EXISTS hookonce_inbox_deliveries (
  id INTEGER PRIMARY KEY,
  secret_mark TEXT NOT NULL,
  url TEXT,
  headers TEXT NOT NULL,
  body BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS hookonce_inbox_actions (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  actor TEXT NOT NULL,
  tenant TEXT,
  details TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'running',
  count INTEGER NOT NULL DEFAULT 0,
  started_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS hookonce_inbox_changes (
  ref TEXT,
  action_id INTEGER,
  changed_at INTEGER NOT NULL,
  PRIMARY KEY (ref, action_id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS hookonce_inbox_refusals (
  hour INTEGER,
  namespace TEXT,
  code TEXT,
  tenant TEXT,
  count INTEGER NOT NULL,
  last_at INTEGER NOT NULL,
  PRIMARY KEY (hour, namespace, code, tenant)
) WITHOUT ROWID;

DROP INDEX IF EXISTS hookonce_inbox_texts;
CREATE TABLE IF NOT EXISTS hookonce_inbox_texts (event, key, id, subject, extra);
CREATE TABLE IF NOT EXISTS hookonce_inbox_events (event, ref, namespace, tenant, provider, id_digest,
  is_id_private, type, occurred_at, sequence, delivery_id, is_batched, bytes, received_us, lane, rank,
  state, attempts, due_at, started_at, finished_at);
CREATE TABLE IF NOT EXISTS hookonce_inbox_lanes (lane, namespace, is_replay, due_at, token);
CREATE TABLE IF NOT EXISTS hookonce_inbox_attempts (id, ref, attempt, started_at, ended_at, outcome, error);
CREATE TABLE IF NOT EXISTS hookonce_inbox_counts (namespace, state, count, last_received_us);

-- SQLite can leave a copy of a row behind when it moves it, even with secure_delete. So what can be
-- erased is in log, deliveries and history, whose rows never change size. It is erased by writing
-- as many zero bytes over it, as a BLOB.
CREATE TABLE IF NOT EXISTS hookonce_inbox_log (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_copies (
  ref TEXT,
  delivery_id INTEGER,
  received_us INTEGER NOT NULL,
  origin TEXT,
  PRIMARY KEY (ref, delivery_id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS hookonce_inbox_jobs (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_queue (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_history (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_totals (
  namespace TEXT NOT NULL,
  consumer TEXT NOT NULL,
  state TEXT NOT NULL,
  count INTEGER NOT NULL,
  last_received_us INTEGER
);
CREATE TABLE IF NOT EXISTS hookonce_inbox_workers (
  namespace TEXT,
  consumer TEXT,
  id TEXT,
  crew TEXT NOT NULL,
  expires_us INTEGER NOT NULL,
  PRIMARY KEY (namespace, consumer, id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS hookonce_inbox_consumers (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_pauses (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_keys (
  id TEXT PRIMARY KEY,
  since_us INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS hookonce_inbox_held (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_plans (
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
CREATE TABLE IF NOT EXISTS hookonce_inbox_targets (
  plan_id TEXT NOT NULL,
  page INTEGER NOT NULL,
  targets TEXT NOT NULL,
  UNIQUE (plan_id, page)
);
CREATE TABLE IF NOT EXISTS hookonce_inbox_shares (
  tenant TEXT,
  action_id INTEGER,
  count INTEGER NOT NULL,
  PRIMARY KEY (tenant, action_id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS hookonce_inbox_watches (
  name TEXT PRIMARY KEY,
  token TEXT NOT NULL,
  due_us INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS hookonce_inbox_problems (
  watch TEXT,
  key TEXT,
  details TEXT NOT NULL,
  PRIMARY KEY (watch, key)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS hookonce_inbox_format (
  version INTEGER PRIMARY KEY,
  oldest_reader INTEGER NOT NULL,
  applied_us INTEGER NOT NULL
);

INSERT INTO hookonce_inbox_log (ref, namespace, tenant, provider, type, occurred_at, sequence, received_us,
  delivery_id, is_batched, bytes, is_id_private, id_digest, key, id, subject, extra)
SELECT ref, namespace, tenant, provider, type, occurred_at, sequence, received_us,
  delivery_id, is_batched, bytes, is_id_private, id_digest,
  iif(typeof(key) = 'blob', NULL, key), iif(typeof(id) = 'blob', NULL, id), iif(typeof(subject) = 'blob', NULL, subject), iif(typeof(extra) = 'blob', NULL, extra)
FROM hookonce_inbox_events JOIN hookonce_inbox_texts USING (event) ORDER BY event;

INSERT INTO hookonce_inbox_copies (ref, delivery_id, received_us)
SELECT ref, delivery_id, received_us FROM hookonce_inbox_events WHERE is_batched;

-- The failures so far share one cause.
INSERT INTO hookonce_inbox_jobs (ref, consumer, namespace, tenant, type, received_us, lane, rank, state,
  attempts, due_us, changed_us, cause)
SELECT ref, '', namespace, tenant, type, received_us, lane, replace(rank, 'c33fffffffffffff', 'c33g'),
  iif(state = 'running', 'waiting', state), attempts - (state = 'running'),
  iif(state = 'waiting' AND due_at > CAST(unixepoch('subsec') * 1000 AS INTEGER), due_at * 1000, 0),
  iif(state IN ('waiting', 'running'), due_at, finished_at) * 1000,
  CASE WHEN state = 'ignored' THEN type
    WHEN state = 'failed' OR state IN ('waiting', 'running') AND attempts > (state = 'running') THEN '00000000' END
FROM hookonce_inbox_events;

INSERT INTO hookonce_inbox_queue (lane, consumer, namespace, tier, turn, due_us, own_tier, own_turn, token, ref, started_us)
SELECT lane, '', open.namespace,
  CASE WHEN token IS NOT NULL THEN 0 WHEN first_due > CAST(unixepoch('subsec') * 1000 AS INTEGER) THEN 4 ELSE 2 + coalesce(is_replay, 0) END,
  iif(token IS NOT NULL OR first_due > CAST(unixepoch('subsec') * 1000 AS INTEGER), ':', own_turn),
  iif(token IS NOT NULL, due_at, first_due) * 1000,
  2 + coalesce(is_replay, 0), own_turn, token,
  iif(token IS NOT NULL, running, NULL), iif(token IS NOT NULL, coalesce(started_at, CAST(unixepoch('subsec') * 1000 AS INTEGER)) * 1000, NULL)
FROM (
  SELECT lane, namespace, ':' || coalesce(tenant, '') AS own_turn, min(due_at) AS first_due,
    max(iif(state = 'running', ref, NULL)) AS running, max(iif(state = 'running', started_at, NULL)) AS started_at
  FROM hookonce_inbox_events WHERE state IN ('waiting', 'running') GROUP BY lane
) AS open LEFT JOIN hookonce_inbox_lanes USING (lane);

INSERT INTO hookonce_inbox_history (id, ref, consumer, attempt, started_us, ended_us, outcome, error)
SELECT id, ref, '', attempt, started_at * 1000, ended_at * 1000, outcome, iif(typeof(error) = 'blob', NULL, error)
FROM hookonce_inbox_attempts;

INSERT INTO hookonce_inbox_consumers
SELECT DISTINCT namespace, '', 0, 0, 0, 0, '', NULL FROM hookonce_inbox_events WHERE state <> 'waiting' OR attempts > 0;

INSERT INTO hookonce_inbox_totals
SELECT namespace, '', iif(state = 'running', 'waiting', state), count(*), max(received_us)
FROM hookonce_inbox_events GROUP BY namespace, state
UNION ALL SELECT namespace, '', 'waiting', 0, max(last_received_us) FROM hookonce_inbox_counts GROUP BY namespace;

INSERT INTO hookonce_inbox_shares
SELECT event.tenant, action_id, count(*) FROM hookonce_inbox_changes JOIN hookonce_inbox_events AS event USING (ref)
JOIN hookonce_inbox_actions AS record ON record.id = action_id
WHERE event.tenant IS NOT NULL AND record.tenant IS NULL GROUP BY 1, 2;

-- Code of format 1 fails at its next statement, and will not start.
DROP TABLE hookonce_inbox_events;
DROP TABLE hookonce_inbox_texts;
DROP TABLE hookonce_inbox_lanes;
DROP TABLE hookonce_inbox_attempts;
DROP TABLE hookonce_inbox_counts;
-- With this name taken, the DDL of format 1 cannot make its tables again, where nobody would read them.
CREATE INDEX hookonce_inbox_texts ON hookonce_inbox_version (version);
INSERT OR IGNORE INTO hookonce_inbox_version VALUES (2);
INSERT OR IGNORE INTO hookonce_inbox_format VALUES (2, 2, CAST(unixepoch('subsec') * 1000 AS INTEGER) * 1000);

CREATE UNIQUE INDEX IF NOT EXISTS hookonce_inbox_log_by_ref ON hookonce_inbox_log (ref);
CREATE INDEX IF NOT EXISTS hookonce_inbox_log_by_id ON hookonce_inbox_log (id_digest);
CREATE INDEX IF NOT EXISTS hookonce_inbox_copies_by_id ON hookonce_inbox_copies (delivery_id);
CREATE UNIQUE INDEX IF NOT EXISTS hookonce_inbox_jobs_by_ref ON hookonce_inbox_jobs (ref, consumer);
CREATE INDEX IF NOT EXISTS hookonce_inbox_jobs_by_lane ON hookonce_inbox_jobs (lane, consumer, state, due_us, rank, received_us);
CREATE INDEX IF NOT EXISTS hookonce_inbox_jobs_by_state ON hookonce_inbox_jobs (namespace, state, received_us, type, consumer);
CREATE INDEX IF NOT EXISTS hookonce_inbox_jobs_by_tenant ON hookonce_inbox_jobs (tenant, namespace, state, received_us, consumer);
CREATE INDEX IF NOT EXISTS hookonce_inbox_jobs_by_cause ON hookonce_inbox_jobs (namespace, state, cause, consumer, received_us)
  WHERE cause IS NOT NULL;
CREATE INDEX IF NOT EXISTS hookonce_inbox_queue_by_turn ON hookonce_inbox_queue (namespace, consumer, tier, turn, due_us);
CREATE INDEX IF NOT EXISTS hookonce_inbox_held_by_tenant ON hookonce_inbox_held
  (namespace, tenant, held_us, id, expires_us, bytes, is_signed, is_erased, met);
CREATE INDEX IF NOT EXISTS hookonce_inbox_held_alike ON hookonce_inbox_held (likeness);
CREATE INDEX IF NOT EXISTS hookonce_inbox_held_by_expiry ON hookonce_inbox_held (expires_us);
CREATE INDEX IF NOT EXISTS hookonce_inbox_plans_by_state ON hookonce_inbox_plans (state, updated_us);
CREATE INDEX IF NOT EXISTS hookonce_inbox_plans_by_call ON hookonce_inbox_plans (call);
CREATE INDEX IF NOT EXISTS hookonce_inbox_history_by_ref ON hookonce_inbox_history (ref);

RELEASE hookonce;
