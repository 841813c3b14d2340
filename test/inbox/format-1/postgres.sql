DO $migration$
DECLARE applied integer = 0;
BEGIN
PERFORM pg_advisory_xact_lock(7525356009581077349);
BEGIN
  SELECT max(version) INTO applied FROM hookonce_inbox_version;
EXCEPTION WHEN undefined_table THEN NULL;
END;
IF applied = 0 THEN
IF to_regclass('hookonce_markers') IS NULL THEN
CREATE TABLE IF NOT EXISTS hookonce_markers (
  key text COLLATE "C" PRIMARY KEY,
  repeats integer NOT NULL DEFAULT 0,
  expires_at timestamptz NOT NULL
);
CREATE INDEX IF NOT EXISTS hookonce_markers_expiry ON hookonce_markers (expires_at);
END IF;

CREATE TABLE hookonce_inbox_version (version integer PRIMARY KEY);

CREATE TABLE hookonce_inbox_deliveries (
  id text COLLATE "C" PRIMARY KEY,
  secret_mark text NOT NULL,
  url text,
  headers text NOT NULL,
  body bytea NOT NULL
);

CREATE TABLE hookonce_inbox_events (
  ref text COLLATE "C" PRIMARY KEY,
  key text COLLATE "C" NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  tenant text COLLATE "C",
  provider text NOT NULL,
  id text COLLATE "C" NOT NULL,
  is_id_private boolean NOT NULL,
  type text COLLATE "C" NOT NULL,
  subject text,
  occurred_at text,
  sequence float8,
  extra text,
  delivery_id text COLLATE "C",
  is_batched boolean NOT NULL,
  bytes integer NOT NULL,
  received_us bigint NOT NULL,
  lane text COLLATE "C",
  rank text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL DEFAULT 'waiting',
  attempts integer NOT NULL DEFAULT 0,
  due_at timestamptz NOT NULL DEFAULT now(),
  started_at timestamptz,
  finished_at timestamptz
);
CREATE INDEX hookonce_inbox_by_lane ON hookonce_inbox_events (lane, state, rank, received_us);
CREATE INDEX hookonce_inbox_by_state ON hookonce_inbox_events (namespace, state, received_us, type);
CREATE INDEX hookonce_inbox_by_tenant ON hookonce_inbox_events (tenant, namespace, state, received_us)
  WHERE tenant IS NOT NULL;
CREATE INDEX hookonce_inbox_by_id ON hookonce_inbox_events (id);
CREATE INDEX hookonce_inbox_by_delivery ON hookonce_inbox_events (delivery_id) WHERE is_batched;

CREATE TABLE hookonce_inbox_lanes (
  lane text COLLATE "C" PRIMARY KEY,
  namespace text COLLATE "C" NOT NULL,
  is_replay boolean NOT NULL,
  due_at timestamptz NOT NULL,
  token text
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
CREATE INDEX hookonce_inbox_by_due ON hookonce_inbox_lanes (namespace, is_replay, due_at);

CREATE TABLE hookonce_inbox_attempts (
  ref text COLLATE "C",
  id bigint GENERATED ALWAYS AS IDENTITY,
  attempt integer NOT NULL,
  started_at timestamptz NOT NULL,
  ended_at timestamptz NOT NULL,
  outcome text NOT NULL,
  error text,
  PRIMARY KEY (ref, id)
);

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

CREATE TABLE hookonce_inbox_counts (
  namespace text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL,
  count bigint NOT NULL,
  last_received_us bigint
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
ALTER TABLE hookonce_inbox_counts REPLICA IDENTITY FULL;

CREATE TABLE hookonce_inbox_refusals (
  hour integer,
  namespace text COLLATE "C",
  code text COLLATE "C",
  tenant text COLLATE "C",
  count bigint NOT NULL,
  last_at timestamptz NOT NULL,
  PRIMARY KEY (hour, namespace, code, tenant)
);

-- ANALYZE would keep samples of these, where an erasure cannot reach them.
ALTER TABLE hookonce_inbox_deliveries
  ALTER url SET STATISTICS 0, ALTER headers SET STATISTICS 0, ALTER body SET STATISTICS 0;
ALTER TABLE hookonce_inbox_events
  ALTER key SET STATISTICS 0, ALTER id SET STATISTICS 0, ALTER id SET (n_distinct = -1),
  ALTER subject SET STATISTICS 0, ALTER extra SET STATISTICS 0;
ALTER TABLE hookonce_inbox_attempts ALTER error SET STATISTICS 0;

CREATE FUNCTION hookonce_inbox_count() RETURNS trigger
LANGUAGE plpgsql  AS $body$
BEGIN
  IF TG_OP = 'INSERT' THEN
    INSERT INTO hookonce_inbox_counts
    SELECT namespace, state, count(*), max(received_us) FROM new_rows GROUP BY 1, 2;
  ELSIF TG_OP = 'UPDATE' THEN
    INSERT INTO hookonce_inbox_counts SELECT namespace, state, sum(change) FROM (
      SELECT namespace, state, 1 AS change FROM new_rows
      UNION ALL SELECT namespace, state, -1 FROM old_rows) AS changes GROUP BY 1, 2;
  ELSE
    INSERT INTO hookonce_inbox_counts SELECT namespace, state, -count(*) FROM old_rows GROUP BY 1, 2;
  END IF;
  RETURN NULL;
END$body$;

CREATE TRIGGER count_inserts AFTER INSERT ON hookonce_inbox_events
REFERENCING NEW TABLE AS new_rows EXECUTE FUNCTION hookonce_inbox_count();
CREATE TRIGGER count_updates AFTER UPDATE ON hookonce_inbox_events
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows EXECUTE FUNCTION hookonce_inbox_count();
CREATE TRIGGER count_deletes AFTER DELETE ON hookonce_inbox_events
REFERENCING OLD TABLE AS old_rows EXECUTE FUNCTION hookonce_inbox_count();
CREATE FUNCTION hookonce_inbox_accept(rows json, blob bytea, refs text[]) RETURNS text[]
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off AS $body$
DECLARE queued text[];
BEGIN
  WITH given AS (
    SELECT * FROM json_to_recordset(rows) AS given (
      ref text COLLATE "C", key text, namespace text, tenant text, provider text, id text,
      "isIdPrivate" boolean, type text, subject text, "occurredAt" text, sequence float8, extra text,
      "deliveryId" text, "isBatched" boolean, bytes integer, "receivedUs" bigint, lane text, rank text,
      "secretMark" text, url text, start integer, "headerBytes" integer, "bodyBytes" integer)
  ), added AS (
    INSERT INTO hookonce_inbox_events (ref, key, namespace, tenant, provider, id, is_id_private, type, subject,
      occurred_at, sequence, extra, delivery_id, is_batched, bytes, received_us, lane, rank)
    SELECT ref, key, namespace, tenant, provider, id, "isIdPrivate", type, subject,
      "occurredAt", sequence, extra, "deliveryId", "isBatched", bytes, "receivedUs", lane, rank
    FROM given ORDER BY ref ON CONFLICT (ref) DO NOTHING RETURNING ref, delivery_id, lane, namespace
  ), kept AS (
    INSERT INTO hookonce_inbox_deliveries
    SELECT "deliveryId", "secretMark", url, convert_from(substr(blob, start, "headerBytes"), 'UTF8'),
      substr(blob, start + "headerBytes", "bodyBytes")
    FROM given WHERE start > 0 AND ("deliveryId" IN (SELECT delivery_id FROM added)) IS TRUE
  ), woken AS (
    INSERT INTO hookonce_inbox_lanes AS held (lane, namespace, is_replay, due_at)
    SELECT DISTINCT ON (lane) lane, namespace, false, now() FROM added ORDER BY lane
    ON CONFLICT (lane) DO UPDATE SET
      is_replay = excluded.is_replay AND (held.is_replay OR held.token IS NULL AND held.due_at > now()),
      due_at = CASE WHEN held.token IS NULL THEN least(held.due_at, now()) ELSE held.due_at END
  )
  SELECT ARRAY (SELECT ref FROM added) INTO queued;
  IF cardinality(queued) = cardinality(refs) THEN RETURN '{}'; END IF;

  WITH copies AS (
    UPDATE hookonce_inbox_events SET state = 'waiting', attempts = 0, due_at = now()
    WHERE ref = ANY (ARRAY (SELECT ref FROM hookonce_inbox_events WHERE ref = ANY (refs)
      AND (state = ANY ('{failed}') AND (state <> 'waiting' OR due_at > now())) IS TRUE
      ORDER BY ref FOR UPDATE))
    RETURNING ref, key, lane, namespace
  ), woken AS (
    INSERT INTO hookonce_inbox_lanes AS held (lane, namespace, is_replay, due_at)
    SELECT DISTINCT ON (lane) lane, namespace, false, now() FROM copies ORDER BY lane
    ON CONFLICT (lane) DO UPDATE SET
      is_replay = excluded.is_replay AND (held.is_replay OR held.token IS NULL AND held.due_at > now()),
      due_at = CASE WHEN held.token IS NULL THEN least(held.due_at, now()) ELSE held.due_at END
  )
  SELECT queued || ARRAY (SELECT ref FROM copies) INTO queued;
  RETURN ARRAY (SELECT unnest(refs) EXCEPT SELECT unnest(queued));
END$body$;

CREATE FUNCTION hookonce_inbox_release(held text[]) RETURNS void
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off AS $body$
BEGIN
  DELETE FROM hookonce_inbox_lanes AS l WHERE lane = ANY (held)
  AND (SELECT true FROM hookonce_inbox_events WHERE lane = l.lane AND state = 'waiting' LIMIT 1) IS NULL;
  UPDATE hookonce_inbox_lanes AS l SET token = NULL, due_at = coalesce(
    (SELECT now() FROM hookonce_inbox_events WHERE lane = l.lane AND state = 'waiting' AND due_at <= now() LIMIT 1),
    (SELECT min(due_at) FROM hookonce_inbox_events WHERE lane = l.lane AND state = 'waiting'))
  WHERE lane = ANY (held);
END$body$;

CREATE FUNCTION hookonce_inbox_finish(ends jsonb) RETURNS integer[]
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off AS $body$
DECLARE own jsonb; refs text[]; held text[]; lost integer[]; recorded integer;
BEGIN
  IF ends = '[]' THEN RETURN NULL; END IF;
  SELECT jsonb_object_agg(item ->> 'ref', item) FILTER (WHERE l.lane IS NOT NULL),
    array_agg(item ->> 'ref') FILTER (WHERE l.lane IS NOT NULL),
    array_agg(l.lane) FILTER (WHERE l.lane IS NOT NULL),
    array_agg(place - 1) FILTER (WHERE l.lane IS NULL)
  INTO own, refs, held, lost
  FROM (SELECT * FROM jsonb_array_elements(ends) WITH ORDINALITY AS given (item, place)
    ORDER BY item ->> 'lane' COLLATE "C") AS given
  LEFT JOIN LATERAL (SELECT lane FROM hookonce_inbox_lanes
    WHERE lane = item ->> 'lane' AND token = item ->> 'token' FOR UPDATE) AS l ON true;

  WITH ended AS (
    UPDATE hookonce_inbox_events SET state = own -> ref ->> 'state', finished_at = now(),
      due_at = now() + (own -> ref ->> 'delayMs')::float8 * interval '1 millisecond'
    WHERE ref = ANY (refs) AND (state = 'running') IS TRUE RETURNING ref, attempts, started_at
  )
  INSERT INTO hookonce_inbox_attempts (ref, attempt, started_at, ended_at, outcome, error)
  SELECT ref, attempts, started_at, now(), own -> ref ->> 'outcome', own -> ref ->> 'error' FROM ended;

  -- An event that was erased while it ran may have written a marker since.
  GET DIAGNOSTICS recorded = ROW_COUNT;
  IF recorded < cardinality(refs) THEN
    DELETE FROM hookonce_markers WHERE key = ANY (ARRAY (
    SELECT unnest(gone.key || ARRAY (
      SELECT key FROM hookonce_markers WHERE key > gone.key || '::' AND key < gone.key || ':;'))
    FROM (SELECT own -> ref ->> 'key' AS key FROM hookonce_inbox_events WHERE ref = ANY (refs) AND state = 'erased'
    UNION ALL SELECT DISTINCT ':' || name FROM unnest(held) AS name
    WHERE (SELECT true FROM hookonce_inbox_events WHERE lane = name LIMIT 1) IS NULL) AS gone));
  END IF;
  PERFORM hookonce_inbox_release(held);
  RETURN lost;
END$body$;

CREATE FUNCTION hookonce_inbox_claim(namespaces text[], room integer, new_token text, lease_ms float8)
RETURNS TABLE (is_lapsed boolean, event hookonce_inbox_events, delivery hookonce_inbox_deliveries)
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off AS $body$
DECLARE taken text[] = '{}'; idle text[]; refs text[]; replays boolean; wanted text;
BEGIN
  FOREACH replays IN ARRAY ARRAY[false, true] LOOP
    FOREACH wanted IN ARRAY namespaces LOOP
      EXIT WHEN cardinality(taken) >= room;
      taken = taken || ARRAY (SELECT lane FROM hookonce_inbox_lanes
        WHERE namespace = wanted AND is_replay = replays AND due_at <= now()
        ORDER BY due_at LIMIT room - cardinality(taken) FOR UPDATE SKIP LOCKED);
    END LOOP;
  END LOOP;
  IF taken = '{}' THEN RETURN; END IF;

  UPDATE hookonce_inbox_lanes SET token = new_token, due_at = now() + lease_ms::float8 * interval '1 millisecond' WHERE lane = ANY (taken);
  -- The last two states by name are 'running' and 'waiting', so an event that lapsed comes first.
  SELECT array_agg(ref), array_agg(name) FILTER (WHERE ref IS NULL) INTO refs, idle
  FROM unnest(taken) AS name LEFT JOIN LATERAL (SELECT ref FROM hookonce_inbox_events
    WHERE lane = name AND state >= 'running' AND (state = 'running' OR due_at <= now())
    ORDER BY state, rank, received_us LIMIT 1) AS next ON true;

  RETURN QUERY WITH started AS (
    UPDATE hookonce_inbox_events AS e SET state = 'running', attempts = attempts + 1, started_at = now()
    WHERE ref = ANY (refs) AND (state = 'waiting') IS TRUE RETURNING e, delivery_id, is_batched, bytes
  )
  SELECT false, e, (SELECT d FROM hookonce_inbox_deliveries AS d
    WHERE id = delivery_id AND NOT is_batched AND bytes <= 65536)
  FROM started
  UNION ALL SELECT true, e, NULL FROM hookonce_inbox_events AS e
  WHERE ref = ANY (refs) AND (state = 'running') IS TRUE;

  IF idle IS NOT NULL THEN
    PERFORM hookonce_inbox_release(idle);
    RETURN QUERY SELECT * FROM hookonce_inbox_claim(namespaces, cardinality(idle), new_token, lease_ms);
  END IF;
END$body$;

CREATE FUNCTION hookonce_inbox_erase(refs text[], states text[], action bigint) RETURNS integer
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off AS $body$
DECLARE idle text[]; keys text[]; deliveries text[]; lanes text[];
BEGIN
  SELECT array_agg(lane) FILTER (WHERE token IS NULL) INTO idle FROM (SELECT * FROM hookonce_inbox_lanes
    WHERE lane = ANY (ARRAY (SELECT lane FROM hookonce_inbox_events WHERE ref = ANY (refs)))
    ORDER BY lane FOR UPDATE) AS held;
  SELECT array_agg(ref), array_agg(key), array_agg(delivery_id), array_agg(lane)
  INTO refs, keys, deliveries, lanes
  FROM (SELECT * FROM hookonce_inbox_events WHERE ref = ANY (refs) AND (state = ANY (states)) IS TRUE
    ORDER BY ref FOR UPDATE) AS chosen;

  UPDATE hookonce_inbox_events SET state = 'erased', finished_at = now(),
    subject = NULL, lane = NULL, extra = NULL, delivery_id = NULL, bytes = 0,
    key = CASE WHEN is_id_private THEN '' ELSE key END,
    id = CASE WHEN is_id_private THEN '' ELSE id END
  WHERE ref = ANY (refs);
  WITH logged AS (
    INSERT INTO hookonce_inbox_changes (ref, action_id) SELECT unnest(refs), action
    WHERE action IS NOT NULL ON CONFLICT DO NOTHING RETURNING ref
  ), counted AS (
    UPDATE hookonce_inbox_actions SET count = count + (SELECT count(*) FROM logged), updated_at = now()
    WHERE id = action
  )
  DELETE FROM hookonce_inbox_deliveries WHERE id = ANY (deliveries);
  UPDATE hookonce_inbox_attempts SET error = NULL WHERE ref = ANY (refs) AND error IS NOT NULL;
  DELETE FROM hookonce_markers WHERE key = ANY (ARRAY (
    SELECT unnest(gone.key || ARRAY (
      SELECT key FROM hookonce_markers WHERE key > gone.key || '::' AND key < gone.key || ':;'))
    FROM (SELECT unnest(keys) AS key UNION ALL SELECT DISTINCT ':' || name FROM unnest(lanes) AS name
    WHERE (SELECT true FROM hookonce_inbox_events WHERE lane = name LIMIT 1) IS NULL) AS gone));
  PERFORM hookonce_inbox_release(idle);
  RETURN coalesce(cardinality(refs), 0);
END$body$;

INSERT INTO hookonce_inbox_version VALUES (1) RETURNING version INTO applied;
END IF;
END $migration$;
