// Core's steps as one statement each, so that each is one round trip and holds no lock beyond it.
// Lanes are locked in the order of their names, before their jobs. Every table is reached through
// a lateral probe or a join that the planner takes for a single row, so it keeps to the indexes.
import { BY_TIME, DEFAULT_CONSUMER, MAX_CLAIMED_BYTES, TIER } from '@hookonce/core/internal';

export const NOW_US = '(extract(epoch FROM now()) * 1000000)::bigint';

/** The bytes come in one binary parameter, and each row says where its own are. */
const append = (inbox: string): string => `
  WITH given AS (
    SELECT * FROM json_to_recordset($1) AS given (
      ref text COLLATE "C", key text, namespace text, tenant text, provider text, id text, "idDigest" text,
      "isIdPrivate" boolean, type text, subject text, "occurredAt" text, sequence numeric, extra text, origin text,
      sealed text, "isBatched" boolean, bytes integer, "receivedUs" bigint, lane text COLLATE "C", rank text, tier smallint,
      turn text, place integer, "deliveryId" text, "secretMark" text, url text, start integer,
      "headerBytes" integer, "bodyBytes" integer, batch text[], "arrivedUs" bigint, trace text)
  ), logged AS (
    INSERT INTO ${inbox}_log (ref, key, namespace, tenant, provider, id, id_digest, is_id_private, type,
      subject, occurred_at, sequence, extra, sealed, is_batched, bytes, received_us, delivery_id, origin, trace)
    SELECT ref, key, namespace, tenant, provider, id, "idDigest", "isIdPrivate", type,
      subject, "occurredAt", sequence, extra, sealed, "isBatched", bytes, "receivedUs", "deliveryId", origin, trace
    FROM given ORDER BY ref ON CONFLICT (ref) DO NOTHING RETURNING ref, delivery_id
  ), added AS (
    SELECT ref, coalesce(consumer, '${DEFAULT_CONSUMER}') COLLATE "C" AS consumer, namespace, tenant, type, "receivedUs", lane, rank, tier, turn, place
    FROM given LEFT JOIN (
      SELECT DISTINCT namespace AS its_namespace, consumer FROM ${inbox}_consumers WHERE NOT is_removed
      -- This locks no row. It makes a change of consumers wait for the statement, or the statement for it.
      AND NOT EXISTS (SELECT FROM ${inbox}_consumers WHERE false FOR KEY SHARE)
    ) AS present ON its_namespace = namespace
    WHERE (ref IN (SELECT ref FROM logged)) IS TRUE
  ), wanted AS NOT MATERIALIZED (
    SELECT * FROM given WHERE start > 0 AND ("deliveryId" IN (SELECT delivery_id FROM logged)) IS TRUE
  ), kept AS (
    INSERT INTO ${inbox}_deliveries (id, secret_mark, url, headers, body)
    SELECT "deliveryId", "secretMark", url, convert_from(substr($2::bytea, start, "headerBytes"), 'UTF8'),
      substr($2, start + "headerBytes", "bodyBytes") FROM wanted
  ), copied AS (
    INSERT INTO ${inbox}_copies (ref, delivery_id, received_us, origin)
    SELECT unnest(batch), "deliveryId", "arrivedUs", origin FROM wanted WHERE batch IS NOT NULL
  ), queued AS (
    INSERT INTO ${inbox}_jobs (ref, consumer, namespace, tenant, type, received_us, lane, rank, state,
      attempts, due_us, changed_us)
    SELECT ref, consumer, namespace, tenant, type, "receivedUs", lane, rank, 'waiting', 0, 0, (SELECT ${NOW_US})
    FROM added
  ), woken AS (
    INSERT INTO ${inbox}_queue AS held (lane, consumer, namespace, tier, own_tier, woken_tier, turn, own_turn, due_us)
    SELECT DISTINCT ON (lane, consumer) lane, consumer, namespace, tier, tier, tier, turn, turn, (SELECT ${NOW_US}) + place
    FROM added ORDER BY lane, consumer, place
    ON CONFLICT (lane, consumer) DO UPDATE SET
      woken_tier = least(held.woken_tier, excluded.tier), tier = least(held.tier, excluded.tier),
      turn = CASE WHEN held.tier <= excluded.tier THEN held.turn ELSE held.own_turn END,
      due_us = CASE WHEN held.tier <= excluded.tier THEN held.due_us ELSE excluded.due_us END
  ), counted AS (
    INSERT INTO ${inbox}_totals (namespace, consumer, state, count, last_received_us)
    SELECT namespace, consumer, 'waiting', count(*), max("receivedUs") FROM added GROUP BY 1, 2
  )
  SELECT ref, (SELECT bool_or(state = 'failed' OR (state = 'waiting' AND attempts > 0)) FROM ${inbox}_jobs WHERE ref = given.ref) AS "hasFailed",
    (SELECT origin FROM ${inbox}_log WHERE ref = given.ref) AS origin
  FROM given WHERE (ref NOT IN (SELECT ref FROM logged)) IS TRUE`;

function survey(inbox: string): string {
  const first = (condition: string): string => `(SELECT turn, due_us FROM ${inbox}_queue
    WHERE namespace = line.namespace AND consumer = line.consumer AND tier = line.tier AND ${condition}
    ORDER BY turn, due_us LIMIT 1)`;
  const headAfter = (turn: string): string =>
    `${first(`turn > ${turn}`)} UNION ALL ${first(`${turn} <> ''`)} LIMIT 1`;
  return `
  SELECT ${NOW_US} AS "nowUs", (
    WITH RECURSIVE heads AS (
      SELECT *, turn AS first_turn, 1 AS place FROM (${headAfter('line."afterTurn"')}) AS head
      UNION ALL SELECT next.*, first_turn, place + 1 FROM heads, LATERAL (${headAfter('heads.turn')}) AS next
      WHERE place < line.limit AND next.turn <> first_turn)
    SELECT json_agg(json_build_object('turn', turn, 'dueUs', due_us)) FROM heads) AS heads
  FROM json_to_recordset($1) AS line (namespace text, consumer text, tier smallint, "afterTurn" text, "limit" integer)`;
}

/**
 * A lane that has changed since the statement began has a new `ctid`, and is left for the next.
 * The `LIMIT` in `ripened` cuts nothing. It makes the planner expect one row, and not read them all.
 */
function claim(inbox: string): string {
  // Given the state as a constant, the planner may read the whole index of waiting jobs for each lane.
  const waiting = `FROM ${inbox}_jobs WHERE lane = picked.lane AND consumer = picked.consumer AND state = (SELECT 'waiting')`;
  return `
  WITH clock AS (SELECT ${NOW_US} AS now_us), picked AS MATERIALIZED (
    SELECT head.* FROM json_to_recordset($1)
      AS take (namespace text, consumer text, tier smallint, turn text, "limit" integer),
    LATERAL (SELECT * FROM (
      SELECT ctid AS at, lane, consumer, turn FROM ${inbox}_queue
      WHERE namespace = take.namespace AND consumer = take.consumer AND tier = take.tier AND turn = take.turn
      ORDER BY due_us LIMIT 250 FOR UPDATE SKIP LOCKED) AS first LIMIT least(take.limit, 250)) AS head
    WHERE head.turn = take.turn
  ), held AS (
    UPDATE ${inbox}_queue AS queue SET own_tier = tier, tier = ${TIER.held}, turn = '${BY_TIME}', woken_tier = NULL,
      token = $2, due_us = now_us + $3, started_us = now_us, ref = refs[1]
    FROM clock, picked, LATERAL (
      SELECT array_agg(ref ORDER BY rank, received_us) AS refs, array_agg(at) FILTER (WHERE due_us > 0) AS ripe
      FROM ((SELECT ctid AS at, ref, rank, received_us, due_us ${waiting} AND due_us = 0 ORDER BY rank, received_us LIMIT 2)
        UNION ALL SELECT ctid, ref, rank, received_us, due_us ${waiting} AND due_us BETWEEN 1 AND now_us) AS due) AS due
    WHERE queue.ctid = picked.at
    RETURNING queue.lane, queue.consumer, namespace, own_tier, own_turn, started_us, ref, ripe, cardinality(refs) > 1 AS has_more,
      (SELECT due_us ${waiting} AND due_us > now_us ORDER BY due_us LIMIT 1) AS retry_us
  ), ripened AS (
    UPDATE ${inbox}_jobs AS job SET due_us = 0 FROM held, LATERAL (SELECT unnest(ripe) AS at LIMIT cardinality(ripe)) AS due
    WHERE ripe IS NOT NULL AND job.ctid = due.at
  )
  SELECT held.lane, held.consumer, held.namespace, own_tier AS "ownTier", own_turn AS "ownTurn",
    held.started_us AS "startedUs", has_more AS "hasMore", retry_us AS "retryUs", job.*, event.*, delivery.*
  FROM held LEFT JOIN LATERAL (
    SELECT rank, attempts, changed_us AS "changedUs", passed_by AS "passedBy", put_off_us AS "putOffUs", cause
    FROM ${inbox}_jobs WHERE ref = held.ref AND consumer = held.consumer OFFSET 0) AS job ON true
  LEFT JOIN LATERAL (
    SELECT ref, key, tenant, provider, id, type, subject, occurred_at AS "occurredAt", sequence,
      received_us AS "receivedUs", delivery_id AS "deliveryId", is_batched AS "isBatched", bytes, origin,
      is_id_private AS "isIdPrivate", sealed, trace, CASE WHEN bytes <= ${MAX_CLAIMED_BYTES} THEN extra END AS extra
    FROM ${inbox}_log WHERE ref = held.ref OFFSET 0) AS event ON true
  LEFT JOIN LATERAL (
    SELECT headers, body FROM ${inbox}_deliveries
    WHERE id = "deliveryId" AND NOT "isBatched" AND bytes <= ${MAX_CLAIMED_BYTES} OFFSET 0) AS delivery ON true`;
}

/** The given lanes that their tokens still hold, as they are once locked. */
const holding = (inbox: string, moreColumns = ''): string => `held AS MATERIALIZED (
    SELECT given.*, namespace, ref, own_tier, own_turn, woken_tier
    FROM (SELECT * FROM json_to_recordset($1) AS given (lane text COLLATE "C", consumer text COLLATE "C", token text${moreColumns})
      ORDER BY lane, consumer) AS given,
    LATERAL (SELECT * FROM ${inbox}_queue WHERE lane = given.lane AND consumer = given.consumer FOR UPDATE) AS queue
    WHERE queue.token = given.token
  )`;

/** Not a join, which would read the whole queue whenever the statistics call it empty. */
const amongHeld = (condition = 'true'): string =>
  `lane = ANY (ARRAY(SELECT lane FROM held WHERE ${condition}))
    AND ((lane, consumer) IN (SELECT lane, consumer FROM held WHERE ${condition})) IS TRUE`;

const renew = (inbox: string): string => `
  WITH ${holding(inbox)}
  UPDATE ${inbox}_queue SET due_us = ${NOW_US} + $2 WHERE ${amongHeld()} RETURNING lane, consumer, token`;

/** Every lane in `placed` exists. It is an insert because that finds each by its key, whatever the statistics say. */
function release(inbox: string): string {
  const given = `, place integer, tier smallint, turn text, "dueUs" bigint, "ownTier" smallint,
      state text, attempts integer, "retryUs" bigint, "changedUs" bigint, "startedUs" bigint, "passedBy" text, "putOffUs" bigint,
      cause text, attempt json`;
  const isWoken = `held.woken_tier < coalesce(held.tier, ${TIER.asleep})`;
  return `
  WITH ${holding(inbox, given)}, dropped AS (
    DELETE FROM ${inbox}_queue WHERE ${amongHeld('least(held.tier, held.woken_tier) IS NULL')}
  ), placed AS (
    INSERT INTO ${inbox}_queue (lane, consumer, namespace, own_turn, tier, own_tier, turn, due_us)
    SELECT lane, consumer, namespace, own_turn, least(tier, woken_tier), coalesce("ownTier", own_tier),
      CASE WHEN ${isWoken} THEN own_turn ELSE turn END, CASE WHEN ${isWoken} THEN ${NOW_US} ELSE "dueUs" END
    FROM held WHERE least(tier, woken_tier) IS NOT NULL
    ON CONFLICT (lane, consumer) DO UPDATE SET tier = excluded.tier, own_tier = excluded.own_tier,
      turn = excluded.turn, due_us = excluded.due_us, token = NULL, ref = NULL, started_us = NULL
  ), ended AS (
    UPDATE ${inbox}_jobs AS job SET state = held.state, attempts = held.attempts, due_us = "retryUs",
      changed_us = "changedUs", started_us = "startedUs", passed_by = "passedBy", put_off_us = "putOffUs",
      cause = held.cause
    FROM held WHERE (job.ref, job.consumer) = (held.ref, held.consumer) AND held.state IS NOT NULL
    RETURNING job.namespace, job.consumer, job.state
  ), logged AS (
    INSERT INTO ${inbox}_history (ref, consumer, attempt, started_us, ended_us, outcome, error, sealed)
    SELECT ref, consumer, made.* FROM held, json_to_record(attempt)
      AS made (attempt integer, "startedUs" bigint, "endedUs" bigint, outcome text, error text, sealed text)
    WHERE held.attempt IS NOT NULL AND ref IS NOT NULL
  ), counted AS (
    INSERT INTO ${inbox}_totals (namespace, consumer, state, count)
    SELECT namespace, consumer, change.state, sum(count)
    FROM ended, LATERAL (VALUES (ended.state, 1), ('waiting', -1)) AS change (state, count) GROUP BY 1, 2, 3
  )
  SELECT place, ref IS NULL AS "isEmpty" FROM held`;
}

export const STATEMENTS = { append, survey, claim, renew, release };
