const us = (time: string): string => `(extract(epoch FROM ${time}) * 1000000)::bigint`;

const toMs = (column: string): string =>
  `ALTER ${column} DROP DEFAULT, ALTER ${column} TYPE bigint USING ${us(column)} / 1000`;

// Not truncating spares a lock, and keeps the plans on the indexes.
const BUSY_TABLE = `WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000,
  vacuum_truncate = false)`;

const NEW_TABLES = [
  'log',
  'copies',
  'jobs',
  'queue',
  'history',
  'totals',
  'workers',
  'consumers',
  'pauses',
  'keys',
  'held',
  'plans',
  'targets',
  'shares',
  'watches',
  'problems',
  'format',
];
const REPLACED_TABLES = ['lanes', 'events', 'attempts', 'counts'];
const KEPT_TABLES = ['deliveries', 'actions', 'changes', 'refusals', 'version'];

const each = (inbox: string, names: string[]): string =>
  names.map((name) => `${inbox}_${name}`).join(', ');

/** Format 2. The bodies stay where they are. `index` is `inbox` without its schema. */
export const migration2 = ({ inbox, index }: Record<'inbox' | 'index', string>): string => `
-- Running processes take these in several orders, so a deadlock is likely. It ends after a second,
-- mostly in our favour, and autovacuum gives way then too. A shorter wait could lose every time.
SET LOCAL lock_timeout = 3000;
FOR try IN 1..10 LOOP
  BEGIN
    LOCK ${each(inbox, [...REPLACED_TABLES, ...KEPT_TABLES])};
    EXIT;
  EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
    IF try = 10 THEN RAISE; END IF;
  END;
END LOOP;
SET LOCAL lock_timeout = 0;
SET LOCAL extra_float_digits = 3;

-- Code of format 1 fails at its next statement, and will not start.
DROP FUNCTION IF EXISTS ${each(inbox, ['accept', 'claim', 'finish', 'release', 'erase'])};
-- A trial, so that a view on these tables stops the migration before the long copy.
BEGIN
  DROP TABLE ${each(inbox, REPLACED_TABLES)};
  RAISE 'Undo the trial.';
EXCEPTION WHEN raise_exception THEN NULL;
END;
-- This transaction's snapshot may be older than the lock, and miss events that were acknowledged.
-- Rewriting a table brings all its committed rows into view.
IF current_setting('transaction_isolation') <> 'read committed' THEN
  ${REPLACED_TABLES.map((name) => `ALTER TABLE ${inbox}_${name} ADD rewritten float8 DEFAULT random();`).join('\n  ')}
END IF;

CREATE TABLE ${inbox}_log (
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
CREATE TABLE ${inbox}_copies (
  ref text COLLATE "C",
  delivery_id text COLLATE "C",
  received_us bigint NOT NULL,
  origin text
);
-- In jobs and queue the columns that change come first, since an update does not log an unchanged end.
CREATE TABLE ${inbox}_jobs (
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
CREATE TABLE ${inbox}_queue (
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
) ${BUSY_TABLE};
CREATE TABLE ${inbox}_history (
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
CREATE TABLE ${inbox}_totals (
  count bigint NOT NULL,
  last_received_us bigint,
  namespace text COLLATE "C" NOT NULL,
  consumer text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL
) ${BUSY_TABLE};
ALTER TABLE ${inbox}_totals REPLICA IDENTITY FULL;
CREATE TABLE ${inbox}_workers (
  namespace text COLLATE "C",
  consumer text COLLATE "C",
  id text COLLATE "C",
  crew text COLLATE "C" NOT NULL,
  expires_us bigint NOT NULL,
  PRIMARY KEY (namespace, consumer, id)
);
CREATE TABLE ${inbox}_pauses (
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
CREATE TABLE ${inbox}_keys (id text COLLATE "C" PRIMARY KEY, since_us bigint NOT NULL);
CREATE TABLE ${inbox}_held (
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
CREATE TABLE ${inbox}_plans (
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
CREATE TABLE ${inbox}_targets (
  plan_id text COLLATE "C",
  page integer,
  targets text NOT NULL,
  PRIMARY KEY (plan_id, page)
);
CREATE TABLE ${inbox}_shares (
  tenant text COLLATE "C",
  action_id bigint,
  count bigint NOT NULL,
  PRIMARY KEY (tenant, action_id)
);
CREATE TABLE ${inbox}_watches (name text COLLATE "C" PRIMARY KEY, token text NOT NULL, due_us bigint NOT NULL);
CREATE TABLE ${inbox}_problems (
  watch text COLLATE "C",
  key text COLLATE "C",
  details text NOT NULL,
  PRIMARY KEY (watch, key)
);
-- These two have no key, so that a dump's rows can be restored beside theirs.
CREATE TABLE ${inbox}_consumers (
  namespace text COLLATE "C" NOT NULL,
  consumer text COLLATE "C" NOT NULL,
  is_removed boolean NOT NULL,
  from_us bigint NOT NULL,
  is_from_date boolean NOT NULL,
  swept_us bigint NOT NULL,
  swept_ref text NOT NULL,
  sweep_to_us bigint
);
ALTER TABLE ${inbox}_consumers REPLICA IDENTITY FULL;
CREATE TABLE ${inbox}_format (version integer NOT NULL, oldest_reader integer NOT NULL, applied_us bigint NOT NULL);
ALTER TABLE ${inbox}_version DROP CONSTRAINT IF EXISTS ${index}_version_pkey;

INSERT INTO ${inbox}_log (received_us, bytes, is_batched, is_id_private, ref, key, namespace, tenant,
  provider, id, id_digest, type, subject, occurred_at, sequence, delivery_id, extra)
SELECT received_us, bytes, is_batched, is_id_private, ref, nullif(key, ''), namespace, tenant, provider,
  nullif(id, ''), left(translate(encode(sha256(convert_to(nullif(id, ''), 'UTF8')), 'base64'), '+/', '-_'), 22),
  type, subject, occurred_at, sequence::text::numeric, delivery_id, extra
FROM ${inbox}_events;

INSERT INTO ${inbox}_copies (ref, delivery_id, received_us)
SELECT ref, delivery_id, received_us FROM ${inbox}_events WHERE is_batched AND delivery_id IS NOT NULL;

-- The failures so far share one cause.
INSERT INTO ${inbox}_jobs (received_us, due_us, changed_us, attempts, ref, consumer, namespace, tenant,
  type, lane, rank, state, cause)
SELECT received_us, CASE WHEN state = 'waiting' AND due_at > now() THEN ${us('due_at')} ELSE 0 END,
  ${us("CASE WHEN state IN ('waiting', 'running') THEN due_at ELSE finished_at END")},
  attempts - (state = 'running')::integer, ref, '', namespace, tenant, type, lane,
  replace(rank, 'c33fffffffffffff', 'c33g'), replace(state, 'running', 'waiting'),
  CASE WHEN state = 'ignored' THEN type
    WHEN state = 'failed' OR state IN ('waiting', 'running') AND attempts > (state = 'running')::integer THEN '00000000' END
FROM ${inbox}_events;

INSERT INTO ${inbox}_queue (due_us, started_us, tier, own_tier, lane, consumer, namespace, turn, own_turn, token, ref)
SELECT ${us('CASE WHEN token IS NOT NULL THEN due_at ELSE first_due END')},
  CASE WHEN token IS NOT NULL THEN ${us('coalesce(started_at, now())')} END,
  CASE WHEN token IS NOT NULL THEN 0 WHEN first_due > now() THEN 4 WHEN is_replay THEN 3 ELSE 2 END,
  CASE WHEN is_replay THEN 3 ELSE 2 END, lane, '', unfinished.namespace,
  CASE WHEN token IS NOT NULL OR first_due > now() THEN ':' ELSE own_turn END, own_turn, token,
  CASE WHEN token IS NOT NULL THEN running END
FROM (
  SELECT lane, min(namespace) AS namespace, ':' || coalesce(min(tenant), '') AS own_turn,
    min(due_at) AS first_due, min(ref) FILTER (WHERE state = 'running') AS running,
    min(started_at) FILTER (WHERE state = 'running') AS started_at
  FROM ${inbox}_events WHERE state IN ('waiting', 'running') GROUP BY lane
) AS unfinished LEFT JOIN ${inbox}_lanes USING (lane);

INSERT INTO ${inbox}_history (started_us, ended_us, attempt, ref, consumer, outcome, error)
SELECT ${us('started_at')}, ${us('ended_at')}, attempt, ref, '', outcome, error
FROM ${inbox}_attempts ORDER BY id;

INSERT INTO ${inbox}_consumers
SELECT DISTINCT namespace, '', false, 0, false, 0, '', NULL::bigint FROM ${inbox}_events WHERE state <> 'waiting' OR attempts > 0;

INSERT INTO ${inbox}_totals
SELECT count(*), max(received_us), namespace, '', replace(state, 'running', 'waiting')
FROM ${inbox}_events GROUP BY namespace, state
UNION ALL SELECT 0, max(last_received_us), namespace, '', 'waiting' FROM ${inbox}_counts GROUP BY namespace;

INSERT INTO ${inbox}_shares
SELECT event.tenant, action_id, count(*) FROM ${inbox}_changes JOIN ${inbox}_events AS event USING (ref)
JOIN ${inbox}_actions AS action ON action.id = action_id
WHERE event.tenant IS NOT NULL AND action.tenant IS NULL GROUP BY 1, 2;

ALTER TABLE ${inbox}_deliveries
  ALTER id SET DEFAULT gen_random_uuid(), ALTER headers DROP NOT NULL, ALTER body DROP NOT NULL;
ALTER TABLE ${inbox}_actions ${toMs('started_at')},
  ${toMs('updated_at')};
-- From the clock, so that a dump of another database can be restored beside these.
EXECUTE 'ALTER TABLE ${inbox}_actions ALTER id RESTART ' || ${us('now()')} / 1000;
ALTER TABLE ${inbox}_changes ${toMs('changed_at')};
ALTER TABLE ${inbox}_refusals ${toMs('last_at')};

-- ANALYZE would keep samples of these, where an erasure cannot reach them.
ALTER TABLE ${inbox}_log ADD PRIMARY KEY (ref), ALTER key SET STATISTICS 0, ALTER id SET STATISTICS 0,
  ALTER subject SET STATISTICS 0, ALTER sealed SET STATISTICS 0, ALTER extra SET STATISTICS 0;
ALTER TABLE ${inbox}_history ADD PRIMARY KEY (ref, id), ALTER error SET STATISTICS 0,
  ALTER sealed SET STATISTICS 0;
ALTER TABLE ${inbox}_held ALTER body SET STATISTICS 0;
ALTER TABLE ${inbox}_copies ADD PRIMARY KEY (ref, delivery_id);
ALTER TABLE ${inbox}_jobs ADD PRIMARY KEY (ref, consumer);
CREATE INDEX ${index}_log_by_id ON ${inbox}_log (id_digest);
CREATE INDEX ${index}_copies_by_id ON ${inbox}_copies (delivery_id);
CREATE INDEX ${index}_jobs_by_lane ON ${inbox}_jobs (lane, consumer, state, due_us, rank, received_us);
CREATE INDEX ${index}_jobs_by_state ON ${inbox}_jobs (namespace, state, received_us, type, consumer)
  WHERE state <> 'waiting';
CREATE INDEX ${index}_jobs_waiting ON ${inbox}_jobs (namespace, received_us, tenant, consumer)
  WHERE state = 'waiting';
CREATE INDEX ${index}_jobs_by_tenant ON ${inbox}_jobs (tenant, namespace, state, received_us, consumer)
  WHERE tenant IS NOT NULL AND state <> 'waiting';
CREATE INDEX ${index}_jobs_no_tenant ON ${inbox}_jobs (namespace, state, received_us, consumer)
  WHERE tenant IS NULL AND state <> 'waiting';
CREATE INDEX ${index}_jobs_by_cause ON ${inbox}_jobs (namespace, state, cause, consumer, received_us)
  WHERE cause IS NOT NULL;
CREATE INDEX ${index}_held_by_tenant ON ${inbox}_held (namespace, tenant, held_us, id)
  INCLUDE (expires_us, bytes, is_signed, is_erased, met);
CREATE INDEX ${index}_held_alike ON ${inbox}_held (likeness);
CREATE INDEX ${index}_held_by_expiry ON ${inbox}_held (expires_us);
CREATE INDEX ${index}_plans_by_state ON ${inbox}_plans (state, updated_us);
CREATE INDEX ${index}_plans_by_call ON ${inbox}_plans (call);
-- The condition is always true. Without it, statistics that call the queue empty make the planner
-- read this whole index to find one lane.
CREATE INDEX ${index}_queue_by_turn ON ${inbox}_queue (namespace, consumer, tier, turn, due_us)
  WHERE tier IS NOT NULL;

-- The new tables get the owner and the grants of the events.
DECLARE step text;
BEGIN
  FOR step IN
    SELECT change FROM pg_class AS old, unnest(ARRAY[${NEW_TABLES.map((name) => `'${inbox}_${name}'`).join(', ')}]) AS new,
    LATERAL (
      SELECT 1, format('ALTER TABLE %s OWNER TO %s', new, relowner::regrole)
      UNION ALL SELECT 2, format('GRANT %s ON %s TO %s', privilege_type, new,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
      FROM aclexplode(relacl) WHERE grantee <> relowner) AS changes (place, change)
    WHERE old.oid = '${inbox}_events'::regclass ORDER BY place
  LOOP
    EXECUTE step;
  END LOOP;
END;

DROP TABLE ${each(inbox, REPLACED_TABLES)};
DROP FUNCTION IF EXISTS ${inbox}_count;
INSERT INTO ${inbox}_version VALUES (2);
INSERT INTO ${inbox}_format VALUES (2, 2, ${us('clock_timestamp()')});
-- Statistics that call a table empty would mislead the planner until it is analysed again.
IF EXISTS (SELECT FROM ${inbox}_log) THEN ANALYZE ${inbox}_log, ${inbox}_jobs; END IF;
`;
