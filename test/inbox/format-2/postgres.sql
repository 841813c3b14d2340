DO $migration$
DECLARE applied integer = 0;
  own_settings json = (SELECT json_object_agg(name, setting) FROM pg_settings
    WHERE name IN ('lock_timeout', 'transaction_timeout', 'search_path', 'extra_float_digits'));
BEGIN
IF NOT current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII') THEN RAISE 'The inbox needs a database in UTF8, since deliveries can hold any character. Create one with ENCODING UTF8, and restore a dump of this one into it.'; END IF;
PERFORM set_config(name, '0', true) FROM pg_settings WHERE name IN ('lock_timeout', 'transaction_timeout');
PERFORM pg_advisory_xact_lock(7525356009581077349);
BEGIN
  applied = (SELECT version FROM (SELECT coalesce(max(version), 2) AS version, coalesce(max(oldest_reader), 2) AS "oldestReader" FROM hookonce_inbox_format) AS found);
EXCEPTION WHEN undefined_table THEN
  applied = (to_regclass('hookonce_inbox_events') IS NOT NULL)::integer;
END;
-- New tables go beside the old ones, whichever schema this role would create them in.
PERFORM set_config('search_path', concat_ws(', ', relnamespace::regnamespace, nullif(current_setting('search_path'), '')), true)
FROM pg_class WHERE oid = to_regclass('hookonce_inbox_deliveries');
IF to_regclass('hookonce_markers') IS NULL THEN
CREATE TABLE IF NOT EXISTS hookonce_markers (
  key text COLLATE "C" PRIMARY KEY,
  repeats integer NOT NULL DEFAULT 0,
  expires_at timestamptz NOT NULL
);
CREATE INDEX IF NOT EXISTS hookonce_markers_expiry ON hookonce_markers (expires_at);
END IF;
IF applied <= 0 THEN
CREATE TABLE hookonce_inbox_version (version integer);

CREATE TABLE hookonce_inbox_deliveries (
  id text COLLATE "C" PRIMARY KEY,
  secret_mark text NOT NULL,
  url text,
  headers text NOT NULL,
  body bytea NOT NULL
);
ALTER TABLE hookonce_inbox_deliveries
  ALTER url SET STATISTICS 0, ALTER headers SET STATISTICS 0, ALTER body SET STATISTICS 0;
CREATE TABLE hookonce_inbox_actions (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  kind text NOT NULL,
  actor text NOT NULL,
  tenant text COLLATE "C",
  details text NOT NULL,
  state text NOT NULL DEFAULT 'running',
  count bigint NOT NULL DEFAULT 0,
  started_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE TABLE hookonce_inbox_changes (
  ref text COLLATE "C",
  action_id bigint,
  changed_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (ref, action_id)
);
CREATE TABLE hookonce_inbox_refusals (
  hour integer,
  namespace text COLLATE "C",
  code text COLLATE "C",
  tenant text COLLATE "C",
  count bigint NOT NULL,
  last_at timestamptz NOT NULL,
  PRIMARY KEY (hour, namespace, code, tenant)
);

CREATE TABLE hookonce_inbox_events (ref text, key text, namespace text, tenant text, provider text, id text,
  is_id_private boolean, type text, subject text, occurred_at text, sequence float8, extra text,
  delivery_id text, is_batched boolean, bytes integer, received_us bigint, lane text, rank text,
  state text, attempts integer, due_at timestamptz, started_at timestamptz, finished_at timestamptz);
CREATE TABLE hookonce_inbox_lanes (lane text, namespace text, is_replay boolean, due_at timestamptz, token text);
CREATE TABLE hookonce_inbox_attempts (ref text, id bigint, attempt integer, started_at timestamptz,
  ended_at timestamptz, outcome text, error text);
CREATE TABLE hookonce_inbox_counts (namespace text, state text, count bigint, last_received_us bigint);
END IF;
IF applied <= 1 THEN
-- Running processes take these in several orders, so a deadlock is likely. It ends after a second,
-- mostly in our favour, and autovacuum gives way then too. A shorter wait could lose every time.
SET LOCAL lock_timeout = 3000;
FOR try IN 1..10 LOOP
  BEGIN
    LOCK hookonce_inbox_lanes, hookonce_inbox_events, hookonce_inbox_attempts, hookonce_inbox_counts, hookonce_inbox_deliveries, hookonce_inbox_actions, hookonce_inbox_changes, hookonce_inbox_refusals, hookonce_inbox_version;
    EXIT;
  EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
    IF try = 10 THEN RAISE; END IF;
  END;
END LOOP;
SET LOCAL lock_timeout = 0;
SET LOCAL extra_float_digits = 3;

-- Code of format 1 fails at its next statement, and will not start.
DROP FUNCTION IF EXISTS hookonce_inbox_accept, hookonce_inbox_claim, hookonce_inbox_finish, hookonce_inbox_release, hookonce_inbox_erase;
-- A trial, so that a view on these tables stops the migration before the long copy.
BEGIN
  DROP TABLE hookonce_inbox_lanes, hookonce_inbox_events, hookonce_inbox_attempts, hookonce_inbox_counts;
  RAISE 'Undo the trial.';
EXCEPTION WHEN raise_exception THEN NULL;
END;
-- This transaction's snapshot may be older than the lock, and miss events that were acknowledged.
-- Rewriting a table brings all its committed rows into view.
IF current_setting('transaction_isolation') <> 'read committed' THEN
  ALTER TABLE hookonce_inbox_lanes ADD rewritten float8 DEFAULT random();
  ALTER TABLE hookonce_inbox_events ADD rewritten float8 DEFAULT random();
  ALTER TABLE hookonce_inbox_attempts ADD rewritten float8 DEFAULT random();
  ALTER TABLE hookonce_inbox_counts ADD rewritten float8 DEFAULT random();
END IF;

CREATE TABLE hookonce_inbox_log (
  received_us bigint NOT NULL,
  bytes integer NOT NULL,
  is_batched boolean NOT NULL,
  is_id_private boolean NOT NULL,
  ref text COLLATE "C" NOT NULL,
  key text COLLATE "C",
  namespace text COLLATE "C" NOT NULL,
  tenant text COLLATE "C",
  provider text NOT NULL,
  id text COLLATE "C",
  id_digest text COLLATE "C",
  type text COLLATE "C" NOT NULL,
  subject text,
  occurred_at text,
  sequence numeric,
  delivery_id text COLLATE "C",
  origin text,
  trace text,
  sealed text,
  extra text
);
CREATE TABLE hookonce_inbox_copies (
  ref text COLLATE "C",
  delivery_id text COLLATE "C",
  received_us bigint NOT NULL,
  origin text
);
-- In jobs and queue the columns that change come first, since an update does not log an unchanged end.
CREATE TABLE hookonce_inbox_jobs (
  received_us bigint NOT NULL,
  due_us bigint NOT NULL,
  changed_us bigint NOT NULL,
  started_us bigint,
  put_off_us bigint,
  attempts integer NOT NULL,
  state text COLLATE "C" NOT NULL,
  passed_by text,
  cause text COLLATE "C",
  ref text COLLATE "C" NOT NULL,
  consumer text COLLATE "C" NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  tenant text COLLATE "C",
  type text COLLATE "C" NOT NULL,
  lane text COLLATE "C",
  rank text COLLATE "C" NOT NULL
);
CREATE TABLE hookonce_inbox_queue (
  due_us bigint NOT NULL,
  started_us bigint,
  tier smallint NOT NULL,
  own_tier smallint NOT NULL,
  woken_tier smallint,
  token text,
  ref text COLLATE "C",
  turn text COLLATE "C" NOT NULL,
  lane text COLLATE "C",
  consumer text COLLATE "C",
  namespace text COLLATE "C" NOT NULL,
  own_turn text COLLATE "C" NOT NULL,
  PRIMARY KEY (lane, consumer)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000,
  vacuum_truncate = false);
CREATE TABLE hookonce_inbox_history (
  id bigint GENERATED ALWAYS AS IDENTITY,
  started_us bigint NOT NULL,
  ended_us bigint NOT NULL,
  attempt integer NOT NULL,
  ref text COLLATE "C",
  consumer text COLLATE "C" NOT NULL,
  outcome text NOT NULL,
  error text,
  sealed text
);
CREATE TABLE hookonce_inbox_totals (
  count bigint NOT NULL,
  last_received_us bigint,
  namespace text COLLATE "C" NOT NULL,
  consumer text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000,
  vacuum_truncate = false);
ALTER TABLE hookonce_inbox_totals REPLICA IDENTITY FULL;
CREATE TABLE hookonce_inbox_workers (
  namespace text COLLATE "C",
  consumer text COLLATE "C",
  id text COLLATE "C",
  crew text COLLATE "C" NOT NULL,
  expires_us bigint NOT NULL,
  PRIMARY KEY (namespace, consumer, id)
);
CREATE TABLE hookonce_inbox_pauses (
  id text COLLATE "C" PRIMARY KEY,
  namespace text COLLATE "C" NOT NULL,
  consumer text COLLATE "C",
  tenant text COLLATE "C",
  type text COLLATE "C",
  is_automatic boolean NOT NULL,
  actor text,
  reason text,
  since_us bigint NOT NULL,
  until_us bigint
);
CREATE TABLE hookonce_inbox_keys (id text COLLATE "C" PRIMARY KEY, since_us bigint NOT NULL);
CREATE TABLE hookonce_inbox_held (
  held_us bigint NOT NULL,
  expires_us bigint NOT NULL,
  bytes integer NOT NULL,
  is_signed boolean NOT NULL,
  is_erased boolean NOT NULL,
  id text COLLATE "C" PRIMARY KEY,
  likeness text COLLATE "C" NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  tenant text COLLATE "C" NOT NULL,
  met text COLLATE "C" NOT NULL,
  sealed text,
  body bytea NOT NULL
);
CREATE TABLE hookonce_inbox_plans (
  id text COLLATE "C" PRIMARY KEY,
  kind text NOT NULL,
  state text COLLATE "C" NOT NULL,
  details text NOT NULL,
  call text COLLATE "C",
  is_resetting boolean NOT NULL,
  is_awaited boolean NOT NULL,
  pages integer NOT NULL,
  next_page integer NOT NULL,
  count bigint NOT NULL,
  action_id bigint,
  planned_us bigint NOT NULL,
  updated_us bigint NOT NULL
);
CREATE TABLE hookonce_inbox_targets (
  plan_id text COLLATE "C",
  page integer,
  targets text NOT NULL,
  PRIMARY KEY (plan_id, page)
);
CREATE TABLE hookonce_inbox_shares (
  tenant text COLLATE "C",
  action_id bigint,
  count bigint NOT NULL,
  PRIMARY KEY (tenant, action_id)
);
CREATE TABLE hookonce_inbox_watches (name text COLLATE "C" PRIMARY KEY, token text NOT NULL, due_us bigint NOT NULL);
CREATE TABLE hookonce_inbox_problems (
  watch text COLLATE "C",
  key text COLLATE "C",
  details text NOT NULL,
  PRIMARY KEY (watch, key)
);
-- These two have no key, so that a dump's rows can be restored beside theirs.
CREATE TABLE hookonce_inbox_consumers (
  namespace text COLLATE "C" NOT NULL,
  consumer text COLLATE "C" NOT NULL,
  is_removed boolean NOT NULL,
  from_us bigint NOT NULL,
  is_from_date boolean NOT NULL,
  swept_us bigint NOT NULL,
  swept_ref text NOT NULL,
  sweep_to_us bigint
);
ALTER TABLE hookonce_inbox_consumers REPLICA IDENTITY FULL;
CREATE TABLE hookonce_inbox_format (version integer NOT NULL, oldest_reader integer NOT NULL, applied_us bigint NOT NULL);
ALTER TABLE hookonce_inbox_version DROP CONSTRAINT IF EXISTS hookonce_inbox_version_pkey;

INSERT INTO hookonce_inbox_log (received_us, bytes, is_batched, is_id_private, ref, key, namespace, tenant,
  provider, id, id_digest, type, subject, occurred_at, sequence, delivery_id, extra)
SELECT received_us, bytes, is_batched, is_id_private, ref, nullif(key, ''), namespace, tenant, provider,
  nullif(id, ''), left(translate(encode(sha256(convert_to(nullif(id, ''), 'UTF8')), 'base64'), '+/', '-_'), 22),
  type, subject, occurred_at, sequence::text::numeric, delivery_id, extra
FROM hookonce_inbox_events;

INSERT INTO hookonce_inbox_copies (ref, delivery_id, received_us)
SELECT ref, delivery_id, received_us FROM hookonce_inbox_events WHERE is_batched AND delivery_id IS NOT NULL;

-- The failures so far share one cause.
INSERT INTO hookonce_inbox_jobs (received_us, due_us, changed_us, attempts, ref, consumer, namespace, tenant,
  type, lane, rank, state, cause)
SELECT received_us, CASE WHEN state = 'waiting' AND due_at > now() THEN (extract(epoch FROM due_at) * 1000000)::bigint ELSE 0 END,
  (extract(epoch FROM CASE WHEN state IN ('waiting', 'running') THEN due_at ELSE finished_at END) * 1000000)::bigint,
  attempts - (state = 'running')::integer, ref, '', namespace, tenant, type, lane,
  replace(rank, 'c33fffffffffffff', 'c33g'), replace(state, 'running', 'waiting'),
  CASE WHEN state = 'ignored' THEN type
    WHEN state = 'failed' OR state IN ('waiting', 'running') AND attempts > (state = 'running')::integer THEN '00000000' END
FROM hookonce_inbox_events;

INSERT INTO hookonce_inbox_queue (due_us, started_us, tier, own_tier, lane, consumer, namespace, turn, own_turn, token, ref)
SELECT (extract(epoch FROM CASE WHEN token IS NOT NULL THEN due_at ELSE first_due END) * 1000000)::bigint,
  CASE WHEN token IS NOT NULL THEN (extract(epoch FROM coalesce(started_at, now())) * 1000000)::bigint END,
  CASE WHEN token IS NOT NULL THEN 0 WHEN first_due > now() THEN 4 WHEN is_replay THEN 3 ELSE 2 END,
  CASE WHEN is_replay THEN 3 ELSE 2 END, lane, '', unfinished.namespace,
  CASE WHEN token IS NOT NULL OR first_due > now() THEN ':' ELSE own_turn END, own_turn, token,
  CASE WHEN token IS NOT NULL THEN running END
FROM (
  SELECT lane, min(namespace) AS namespace, ':' || coalesce(min(tenant), '') AS own_turn,
    min(due_at) AS first_due, min(ref) FILTER (WHERE state = 'running') AS running,
    min(started_at) FILTER (WHERE state = 'running') AS started_at
  FROM hookonce_inbox_events WHERE state IN ('waiting', 'running') GROUP BY lane
) AS unfinished LEFT JOIN hookonce_inbox_lanes USING (lane);

INSERT INTO hookonce_inbox_history (started_us, ended_us, attempt, ref, consumer, outcome, error)
SELECT (extract(epoch FROM started_at) * 1000000)::bigint, (extract(epoch FROM ended_at) * 1000000)::bigint, attempt, ref, '', outcome, error
FROM hookonce_inbox_attempts ORDER BY id;

INSERT INTO hookonce_inbox_consumers
SELECT DISTINCT namespace, '', false, 0, false, 0, '', NULL::bigint FROM hookonce_inbox_events WHERE state <> 'waiting' OR attempts > 0;

INSERT INTO hookonce_inbox_totals
SELECT count(*), max(received_us), namespace, '', replace(state, 'running', 'waiting')
FROM hookonce_inbox_events GROUP BY namespace, state
UNION ALL SELECT 0, max(last_received_us), namespace, '', 'waiting' FROM hookonce_inbox_counts GROUP BY namespace;

INSERT INTO hookonce_inbox_shares
SELECT event.tenant, action_id, count(*) FROM hookonce_inbox_changes JOIN hookonce_inbox_events AS event USING (ref)
JOIN hookonce_inbox_actions AS action ON action.id = action_id
WHERE event.tenant IS NOT NULL AND action.tenant IS NULL GROUP BY 1, 2;

ALTER TABLE hookonce_inbox_deliveries
  ALTER id SET DEFAULT gen_random_uuid(), ALTER headers DROP NOT NULL, ALTER body DROP NOT NULL;
ALTER TABLE hookonce_inbox_actions ALTER started_at DROP DEFAULT, ALTER started_at TYPE bigint USING (extract(epoch FROM started_at) * 1000000)::bigint / 1000,
  ALTER updated_at DROP DEFAULT, ALTER updated_at TYPE bigint USING (extract(epoch FROM updated_at) * 1000000)::bigint / 1000;
-- From the clock, so that a dump of another database can be restored beside these.
EXECUTE 'ALTER TABLE hookonce_inbox_actions ALTER id RESTART ' || (extract(epoch FROM now()) * 1000000)::bigint / 1000;
ALTER TABLE hookonce_inbox_changes ALTER changed_at DROP DEFAULT, ALTER changed_at TYPE bigint USING (extract(epoch FROM changed_at) * 1000000)::bigint / 1000;
ALTER TABLE hookonce_inbox_refusals ALTER last_at DROP DEFAULT, ALTER last_at TYPE bigint USING (extract(epoch FROM last_at) * 1000000)::bigint / 1000;

-- ANALYZE would keep samples of these, where an erasure cannot reach them.
ALTER TABLE hookonce_inbox_log ADD PRIMARY KEY (ref), ALTER key SET STATISTICS 0, ALTER id SET STATISTICS 0,
  ALTER subject SET STATISTICS 0, ALTER sealed SET STATISTICS 0, ALTER extra SET STATISTICS 0;
ALTER TABLE hookonce_inbox_history ADD PRIMARY KEY (ref, id), ALTER error SET STATISTICS 0,
  ALTER sealed SET STATISTICS 0;
ALTER TABLE hookonce_inbox_held ALTER body SET STATISTICS 0;
ALTER TABLE hookonce_inbox_copies ADD PRIMARY KEY (ref, delivery_id);
ALTER TABLE hookonce_inbox_jobs ADD PRIMARY KEY (ref, consumer);
CREATE INDEX hookonce_inbox_log_by_id ON hookonce_inbox_log (id_digest);
CREATE INDEX hookonce_inbox_copies_by_id ON hookonce_inbox_copies (delivery_id);
CREATE INDEX hookonce_inbox_jobs_by_lane ON hookonce_inbox_jobs (lane, consumer, state, due_us, rank, received_us);
CREATE INDEX hookonce_inbox_jobs_by_state ON hookonce_inbox_jobs (namespace, state, received_us, type, consumer)
  WHERE state <> 'waiting';
CREATE INDEX hookonce_inbox_jobs_waiting ON hookonce_inbox_jobs (namespace, received_us, tenant, consumer)
  WHERE state = 'waiting';
CREATE INDEX hookonce_inbox_jobs_by_tenant ON hookonce_inbox_jobs (tenant, namespace, state, received_us, consumer)
  WHERE tenant IS NOT NULL AND state <> 'waiting';
CREATE INDEX hookonce_inbox_jobs_no_tenant ON hookonce_inbox_jobs (namespace, state, received_us, consumer)
  WHERE tenant IS NULL AND state <> 'waiting';
CREATE INDEX hookonce_inbox_jobs_by_cause ON hookonce_inbox_jobs (namespace, state, cause, consumer, received_us)
  WHERE cause IS NOT NULL;
CREATE INDEX hookonce_inbox_held_by_tenant ON hookonce_inbox_held (namespace, tenant, held_us, id)
  INCLUDE (expires_us, bytes, is_signed, is_erased, met);
CREATE INDEX hookonce_inbox_held_alike ON hookonce_inbox_held (likeness);
CREATE INDEX hookonce_inbox_held_by_expiry ON hookonce_inbox_held (expires_us);
CREATE INDEX hookonce_inbox_plans_by_state ON hookonce_inbox_plans (state, updated_us);
CREATE INDEX hookonce_inbox_plans_by_call ON hookonce_inbox_plans (call);
-- The condition is always true. Without it, statistics that call the queue empty make the planner
-- read this whole index to find one lane.
CREATE INDEX hookonce_inbox_queue_by_turn ON hookonce_inbox_queue (namespace, consumer, tier, turn, due_us)
  WHERE tier IS NOT NULL;

-- The new tables get the owner and the grants of the events.
DECLARE step text;
BEGIN
  FOR step IN
    SELECT change FROM pg_class AS old, unnest(ARRAY['hookonce_inbox_log', 'hookonce_inbox_copies', 'hookonce_inbox_jobs', 'hookonce_inbox_queue', 'hookonce_inbox_history', 'hookonce_inbox_totals', 'hookonce_inbox_workers', 'hookonce_inbox_consumers', 'hookonce_inbox_pauses', 'hookonce_inbox_keys', 'hookonce_inbox_held', 'hookonce_inbox_plans', 'hookonce_inbox_targets', 'hookonce_inbox_shares', 'hookonce_inbox_watches', 'hookonce_inbox_problems', 'hookonce_inbox_format']) AS new,
    LATERAL (
      SELECT 1, format('ALTER TABLE %s OWNER TO %s', new, relowner::regrole)
      UNION ALL SELECT 2, format('GRANT %s ON %s TO %s', privilege_type, new,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
      FROM aclexplode(relacl) WHERE grantee <> relowner) AS changes (place, change)
    WHERE old.oid = 'hookonce_inbox_events'::regclass ORDER BY place
  LOOP
    EXECUTE step;
  END LOOP;
END;

DROP TABLE hookonce_inbox_lanes, hookonce_inbox_events, hookonce_inbox_attempts, hookonce_inbox_counts;
DROP FUNCTION IF EXISTS hookonce_inbox_count;
INSERT INTO hookonce_inbox_version VALUES (2);
INSERT INTO hookonce_inbox_format VALUES (2, 2, (extract(epoch FROM clock_timestamp()) * 1000000)::bigint);
-- Statistics that call a table empty would mislead the planner until it is analysed again.
IF EXISTS (SELECT FROM hookonce_inbox_log) THEN ANALYZE hookonce_inbox_log, hookonce_inbox_jobs; END IF;
END IF;
IF applied = 2 THEN
INSERT INTO hookonce_inbox_totals (namespace, consumer, state, count)
SELECT namespace, consumer, state, sum(count) FROM (
  SELECT namespace, consumer, state, count(*) FROM hookonce_inbox_jobs GROUP BY 1, 2, 3
  UNION ALL SELECT namespace, consumer, state, -count FROM hookonce_inbox_totals
) AS both_counts GROUP BY 1, 2, 3 HAVING sum(count) <> 0;
END IF;
DECLARE step text;
BEGIN
  FOR step IN
    SELECT DISTINCT format('REVOKE ALL ON %s FROM %s', own.oid::regclass,
      CASE given.grantee WHEN 0 THEN 'PUBLIC' ELSE given.grantee::regrole::text END)
    FROM (SELECT * FROM pg_class WHERE oid = to_regclass('hookonce_markers') OR relkind IN ('r', 'S') AND starts_with(relname, 'hookonce_inbox_')
      AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('hookonce_inbox_format'))) AS own, aclexplode(relacl) AS given
    WHERE given.grantee <> relowner AND pg_has_role(relowner, 'USAGE') AND NOT relrowsecurity AND (
      given.grantee IN (SELECT oid FROM pg_roles WHERE rolname IN ('anon', 'anonymous', 'authenticated', 'web_anon'))
      OR given.grantee IN (SELECT (aclexplode(defaclacl)).grantee FROM pg_default_acl
        WHERE defaclobjtype IN ('r', 'S') AND defaclnamespace IN (0, relnamespace))
      AND NOT EXISTS (SELECT FROM pg_roles AS app
        WHERE rolcanlogin AND NOT rolsuper AND rolname <> 'authenticator'
        AND (app.oid = given.grantee OR NOT pg_has_role(app.oid, relowner, 'USAGE'))
        AND pg_has_role(app.oid, nullif(given.grantee, 0), 'USAGE')))
  LOOP
    -- Two changes of one table's grants at once would fail.
    PERFORM pg_advisory_xact_lock(7525356009581077349);
    EXECUTE step;
  END LOOP;
END;
PERFORM set_config(key, value, true) FROM json_each_text(own_settings);
END $migration$;
