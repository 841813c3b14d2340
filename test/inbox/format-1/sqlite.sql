CREATE TABLE IF NOT EXISTS hookonce_markers (
  key TEXT PRIMARY KEY,
  repeats INTEGER NOT NULL DEFAULT 0,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS hookonce_markers_expiry ON hookonce_markers (expires_at);

CREATE TABLE IF NOT EXISTS hookonce_inbox_version (version INTEGER PRIMARY KEY);

-- SQLite can leave a copy of a row behind when it moves it, even with secure_delete. So what can be
-- erased is in deliveries, texts and attempts, whose rows never change size. It is erased by
-- writing as many zero bytes over it, as a BLOB.
CREATE TABLE IF NOT EXISTS hookonce_inbox_deliveries (
  id INTEGER PRIMARY KEY,
  secret_mark TEXT NOT NULL,
  url TEXT,
  headers TEXT NOT NULL,
  body BLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS hookonce_inbox_texts (
  event INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  id TEXT NOT NULL,
  subject TEXT,
  extra TEXT
);

CREATE TABLE IF NOT EXISTS hookonce_inbox_events (
  event INTEGER PRIMARY KEY,
  ref TEXT NOT NULL UNIQUE,
  namespace TEXT NOT NULL,
  tenant TEXT,
  provider TEXT NOT NULL,
  id_digest TEXT,
  is_id_private INTEGER NOT NULL,
  type TEXT NOT NULL,
  occurred_at TEXT,
  sequence REAL,
  delivery_id INTEGER NOT NULL,
  is_batched INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  received_us INTEGER NOT NULL,
  lane TEXT,
  rank TEXT NOT NULL,
  state TEXT NOT NULL DEFAULT 'waiting',
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER NOT NULL,
  started_at INTEGER,
  finished_at INTEGER
);
CREATE INDEX IF NOT EXISTS hookonce_inbox_by_lane ON hookonce_inbox_events (lane, state, rank, received_us);
CREATE INDEX IF NOT EXISTS hookonce_inbox_by_state ON hookonce_inbox_events (namespace, state, received_us, type);
CREATE INDEX IF NOT EXISTS hookonce_inbox_by_tenant ON hookonce_inbox_events (tenant, namespace, state, received_us)
  WHERE tenant IS NOT NULL;
CREATE INDEX IF NOT EXISTS hookonce_inbox_by_id ON hookonce_inbox_events (id_digest);
CREATE INDEX IF NOT EXISTS hookonce_inbox_by_delivery ON hookonce_inbox_events (delivery_id) WHERE is_batched;

CREATE TABLE IF NOT EXISTS hookonce_inbox_lanes (
  lane TEXT NOT NULL UNIQUE,
  namespace TEXT NOT NULL,
  is_replay INTEGER NOT NULL,
  due_at INTEGER NOT NULL,
  token TEXT
);
CREATE INDEX IF NOT EXISTS hookonce_inbox_by_due ON hookonce_inbox_lanes (namespace, is_replay, due_at);

CREATE TABLE IF NOT EXISTS hookonce_inbox_attempts (
  id INTEGER PRIMARY KEY,
  ref TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  error TEXT
);
CREATE INDEX IF NOT EXISTS hookonce_inbox_by_event ON hookonce_inbox_attempts (ref);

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

CREATE TABLE IF NOT EXISTS hookonce_inbox_counts (
  namespace TEXT,
  state TEXT,
  count INTEGER NOT NULL,
  last_received_us INTEGER,
  PRIMARY KEY (namespace, state)
) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS hookonce_inbox_inserts AFTER INSERT ON hookonce_inbox_events BEGIN
  INSERT INTO hookonce_inbox_counts VALUES (new.namespace, new.state, 1, new.received_us)
  ON CONFLICT DO UPDATE SET count = count + excluded.count,
    last_received_us = coalesce(max(last_received_us, new.received_us), last_received_us, new.received_us);
END;
CREATE TRIGGER IF NOT EXISTS hookonce_inbox_updates AFTER UPDATE OF state ON hookonce_inbox_events BEGIN
  INSERT INTO hookonce_inbox_counts VALUES (old.namespace, old.state, -1, NULL)
  ON CONFLICT DO UPDATE SET count = count + excluded.count,
    last_received_us = coalesce(max(last_received_us, NULL), last_received_us, NULL);
  INSERT INTO hookonce_inbox_counts VALUES (new.namespace, new.state, 1, NULL)
  ON CONFLICT DO UPDATE SET count = count + excluded.count,
    last_received_us = coalesce(max(last_received_us, NULL), last_received_us, NULL);
END;
CREATE TRIGGER IF NOT EXISTS hookonce_inbox_deletes AFTER DELETE ON hookonce_inbox_events BEGIN
  INSERT INTO hookonce_inbox_counts VALUES (old.namespace, old.state, -1, NULL)
  ON CONFLICT DO UPDATE SET count = count + excluded.count,
    last_received_us = coalesce(max(last_received_us, NULL), last_received_us, NULL);
END;

CREATE TABLE IF NOT EXISTS hookonce_inbox_refusals (
  hour INTEGER,
  namespace TEXT,
  code TEXT,
  tenant TEXT,
  count INTEGER NOT NULL,
  last_at INTEGER NOT NULL,
  PRIMARY KEY (hour, namespace, code, tenant)
) WITHOUT ROWID;

INSERT OR IGNORE INTO hookonce_inbox_version VALUES (1);
