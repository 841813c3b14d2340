import type { Names } from './names.ts';

/** Stored format version 1. A change is a new migration. */
export const tablesOfVersion1 = (
  n: Names,
): string => `CREATE TABLE ${n.version} (version integer PRIMARY KEY);

CREATE TABLE ${n.deliveries} (
  id text COLLATE "C" PRIMARY KEY,
  secret_mark text NOT NULL,
  url text,
  headers text NOT NULL,
  body bytea NOT NULL
);

CREATE TABLE ${n.events} (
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
CREATE INDEX ${n.index}_by_lane ON ${n.events} (lane, state, rank, received_us);
CREATE INDEX ${n.index}_by_state ON ${n.events} (namespace, state, received_us, type);
CREATE INDEX ${n.index}_by_tenant ON ${n.events} (tenant, namespace, state, received_us)
  WHERE tenant IS NOT NULL;
CREATE INDEX ${n.index}_by_id ON ${n.events} (id);
CREATE INDEX ${n.index}_by_delivery ON ${n.events} (delivery_id) WHERE is_batched;

CREATE TABLE ${n.lanes} (
  lane text COLLATE "C" PRIMARY KEY,
  namespace text COLLATE "C" NOT NULL,
  is_replay boolean NOT NULL,
  due_at timestamptz NOT NULL,
  token text
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
CREATE INDEX ${n.index}_by_due ON ${n.lanes} (namespace, is_replay, due_at);

CREATE TABLE ${n.attempts} (
  ref text COLLATE "C",
  id bigint GENERATED ALWAYS AS IDENTITY,
  attempt integer NOT NULL,
  started_at timestamptz NOT NULL,
  ended_at timestamptz NOT NULL,
  outcome text NOT NULL,
  error text,
  PRIMARY KEY (ref, id)
);

CREATE TABLE ${n.actions} (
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

CREATE TABLE ${n.changes} (
  ref text COLLATE "C",
  action_id bigint,
  changed_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (ref, action_id)
);

CREATE TABLE ${n.counts} (
  namespace text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL,
  count bigint NOT NULL,
  last_received_us bigint
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
ALTER TABLE ${n.counts} REPLICA IDENTITY FULL;

CREATE TABLE ${n.refusals} (
  hour integer,
  namespace text COLLATE "C",
  code text COLLATE "C",
  tenant text COLLATE "C",
  count bigint NOT NULL,
  last_at timestamptz NOT NULL,
  PRIMARY KEY (hour, namespace, code, tenant)
);

-- ANALYZE would keep samples of these, where an erasure cannot reach them.
ALTER TABLE ${n.deliveries}
  ALTER url SET STATISTICS 0, ALTER headers SET STATISTICS 0, ALTER body SET STATISTICS 0;
ALTER TABLE ${n.events}
  ALTER key SET STATISTICS 0, ALTER id SET STATISTICS 0, ALTER id SET (n_distinct = -1),
  ALTER subject SET STATISTICS 0, ALTER extra SET STATISTICS 0;
ALTER TABLE ${n.attempts} ALTER error SET STATISTICS 0;
`;
