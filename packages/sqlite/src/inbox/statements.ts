import { MAX_CLAIMED_BYTES, type Query, toQuerySql } from '@hookonce/core/engine';
import type { SqlSettings } from '@hookonce/core/toolkit';
import { markStatement, NOW } from '../statements.ts';

const NEVER = Number.MAX_SAFE_INTEGER;

// Numbers are REAL, so that they are numbers even where a connection is set to give BigInts.
const number = (expression: string, name: string): string =>
  `CAST(${expression} AS REAL) AS ${name}`;
const inList = (parameter = '?'): string => `IN (SELECT value FROM json_each(${parameter}))`;

const EVENT = `ref, key, namespace, tenant, provider, e.id, type, subject, occurred_at AS occurredAt,
  sequence, ${number('received_us', 'receivedUs')}, ${number('bytes', 'bytes')}, state,
  ${number('attempts', 'attempts')}, ${number('due_at', 'dueAt')}, ${number('started_at', 'startedAt')}`;
const LOADED = `${EVENT}, extra, ${number('delivery_id', 'deliveryId')}, url, headers,
  secret_mark AS secretMark, body`;

export function statementsFor({ inbox, markers }: SqlSettings) {
  const [events, deliveries, lanes, attempts, counts, refusals] = [
    'events',
    'deliveries',
    'lanes',
    'attempts',
    'counts',
    'refusals',
  ].map((table) => `${inbox}_${table}`);
  const inLane = `FROM ${events} INDEXED BY ${inbox}_by_lane WHERE lane = ?`;

  return {
    stateOf: `SELECT state FROM ${events} WHERE ref = ?`,
    addDelivery: `INSERT INTO ${deliveries} (secret_mark, url, headers, body) VALUES (?, ?, ?, ?)`,
    addEvent: `INSERT INTO ${events} (ref, key, namespace, tenant, provider, id, is_id_private, type,
      subject, occurred_at, sequence, extra, delivery_id, bytes, received_us, lane, rank, due_at)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ${NOW})`,
    queueAgain: `UPDATE ${events} SET state = 'waiting', attempts = 0, due_at = ${NOW}
      WHERE ref = ? AND state ${inList()} AND (state <> 'waiting' OR due_at > ${NOW})
      RETURNING key, lane, namespace`,
    wakeLane: `INSERT INTO ${lanes} (lane, namespace, is_replay, due_at) VALUES (?, ?, ?, ${NOW})
      ON CONFLICT (lane) DO UPDATE SET
        is_replay = excluded.is_replay AND (is_replay OR token IS NULL AND due_at > excluded.due_at),
        due_at = iif(token IS NULL, min(due_at, excluded.due_at), due_at)`,

    dueLanes: `SELECT lane FROM ${lanes} WHERE namespace = ? AND is_replay = ? AND due_at <= ${NOW}
      ORDER BY due_at LIMIT ?`,
    holdLane: `UPDATE ${lanes} SET token = ?, due_at = ${NOW} + ? WHERE lane = ?`,
    renewLane: `UPDATE ${lanes} SET due_at = ${NOW} + ? WHERE lane = ? AND token = ?`,
    // The last two states by name are 'running' and 'waiting', so an event that lapsed comes first.
    nextInLane: `SELECT ref, state ${inLane} AND state >= 'running' AND (state = 'running' OR due_at <= ${NOW})
      ORDER BY state, rank, received_us LIMIT 1`,
    start: `UPDATE ${events} SET state = 'running', attempts = attempts + 1, started_at = ${NOW}
      WHERE ref = ?`,
    claimed: `SELECT ${LOADED}, lane, rank FROM ${events} AS e
      LEFT JOIN ${deliveries} AS d ON d.id = iif(bytes <= ${MAX_CLAIMED_BYTES}, delivery_id, NULL) WHERE ref = ?`,

    dropLane: `DELETE FROM ${lanes} WHERE lane = ? AND token IS ? RETURNING namespace, is_replay AS isReplay`,
    // Added anew, so that it goes to the back of the line even among the lanes of this millisecond.
    requeueLane: `INSERT INTO ${lanes} (lane, namespace, is_replay, due_at) SELECT * FROM (
      SELECT ?, ?, ?, coalesce(
        (SELECT ${NOW} ${inLane} AND state = 'waiting' AND due_at <= ${NOW}),
        (SELECT min(due_at) ${inLane} AND state = 'waiting')) AS due) WHERE due IS NOT NULL`,
    logAttempt: `INSERT INTO ${attempts} (ref, attempt, started_at, ended_at, outcome, error)
      SELECT ref, attempts, started_at, ${NOW}, ?, ? FROM ${events} WHERE ref = ? AND state = 'running'`,
    finish: `UPDATE ${events} SET state = ?, due_at = ${NOW} + round(?), finished_at = ${NOW} WHERE ref = ?`,

    mark: markStatement(markers, String(NEVER)),
    dropMarkers: `DELETE FROM ${markers} WHERE key = ? OR (key > ? || '::' AND key < ? || ':;')`,
    doneAfter: `SELECT 1 ${inLane} AND state = 'done' AND rank > ? LIMIT 1`,

    load: `SELECT ${LOADED} FROM ${events} AS e LEFT JOIN ${deliveries} AS d ON d.id = delivery_id
      WHERE ref ${inList()}`,
    attempts: `SELECT ${number('attempt', 'attempt')}, ${number('started_at', 'startedAt')},
      ${number('ended_at', 'endedAt')}, outcome, error FROM ${attempts} WHERE ref = ? ORDER BY id`,
    erasable: `SELECT ref, key, lane, delivery_id AS deliveryId FROM ${events}
      WHERE ref ${inList()} AND +state ${inList()}`,
    erase: `UPDATE ${events} SET state = 'erased', finished_at = ${NOW},
      subject = NULL, lane = NULL, extra = NULL, delivery_id = NULL, bytes = 0,
      key = iif(is_id_private, '', key), id = iif(is_id_private, '', id) WHERE ref = ?`,
    eraseErrors: `UPDATE ${attempts} SET error = NULL WHERE ref = ? AND error IS NOT NULL`,
    // Only an event with `extra` shares its delivery. SQLite may give the id to a later one.
    unlinkDelivery: `UPDATE ${events} SET delivery_id = NULL WHERE delivery_id = ? AND extra IS NOT NULL`,
    isDeliveryShared: `SELECT 1 FROM ${events} WHERE delivery_id = ? AND extra IS NOT NULL`,
    dropDelivery: `DELETE FROM ${deliveries} WHERE id = ?`,
    prunable: `SELECT ref, key, delivery_id AS deliveryId FROM ${events} INDEXED BY ${inbox}_by_state
      WHERE namespace = ? AND state ${inList()} AND received_us < (${NOW} - ?) * 1000
      AND finished_at < ${NOW} - ? LIMIT ?`,
    dropEvent: `DELETE FROM ${events} WHERE ref = ?`,
    dropAttempts: `DELETE FROM ${attempts} WHERE ref = ?`,

    counts: `SELECT namespace, state, ${number('count', 'count')}, ${number('last_received_us', 'lastReceivedUs')},
      (SELECT ${number('min(received_us)', 'first')} FROM ${events} AS e
        WHERE c.state = 'waiting' AND e.namespace = c.namespace AND e.state = c.state) AS firstReceivedUs
      FROM ${counts} AS c`,
    addRefusal: `INSERT INTO ${refusals} VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
      count = count + excluded.count, last_at = max(last_at, excluded.last_at)`,
    dropRefusals: `DELETE FROM ${refusals} WHERE hour < ? / 3600000 - 1`,
    refusals: `SELECT namespace, code, tenant, ${number('sum(count)', 'count')}, ${number('max(last_at)', 'lastAt')}
      FROM ${refusals} WHERE last_at >= ? GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3 LIMIT ?`,
  };
}

export function findStatement(
  { inbox }: SqlSettings,
  query: Query,
): { text: string; params: Record<string, string | number> } {
  const params: Record<string, string | number> = {};
  function bind(value: string | number): string {
    const name = `p${Object.keys(params).length}`;
    params[name] = value;
    return `:${name}`;
  }
  const { narrow, where, orderBy } = toQuerySql(query, bind);
  const inStates = `state ${inList(bind(JSON.stringify(query.states)))}`;
  const page = `ORDER BY ${orderBy} LIMIT ${bind(query.limit)}`;
  const events = `${inbox}_events`;
  const index = `${inbox}_${query.equals.tenant === undefined ? 'by_state' : 'by_tenant'}`;
  const text = narrow
    ? `WITH few AS MATERIALIZED (SELECT * FROM ${events} WHERE ${narrow})
      SELECT ${EVENT} FROM few AS e WHERE ${inStates} AND ${where} ${page}`
    : `SELECT ${EVENT} FROM (
        SELECT namespace AS in_namespace, state AS in_state FROM ${inbox}_counts WHERE count > 0 AND ${inStates})
      CROSS JOIN ${events} AS e ON e.rowid IN (SELECT rowid FROM ${events} INDEXED BY ${index}
        WHERE namespace = in_namespace AND state = in_state AND ${where} ${page}) ${page}`;
  return { text, params };
}
