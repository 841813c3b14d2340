// The statements that are built for each filter.
import { type Conditions, type Query, toOrderSql, toQuerySql } from '@hookonce/core/engine';
import type { Names } from './names.ts';
import { eventColumns } from './statements.ts';

interface Statement {
  text: string;
  params: unknown[];
}

/**
 * The events that match. `perPart` gets the FROM and WHERE that read one namespace and state by
 * their index, and `ofFew` those that read what a narrow condition found.
 */
function matching(
  n: Names,
  conditions: Conditions,
  params: unknown[],
  select: { ofFew(rows: string): string; perPart(parts: string, rows: string): string },
): string {
  const bind = (value: unknown): string => `$${params.push(value)}`;
  const inStates = `state = ANY (${bind(conditions.states)}::text[])`;
  const { narrow, where } = toQuerySql(conditions, bind);
  if (narrow) {
    return select.ofFew(
      `FROM (SELECT * FROM ${n.events} WHERE ${narrow} OFFSET 0) AS few WHERE ${inStates} AND ${where}`,
    );
  }
  return select.perPart(
    `(SELECT namespace, state FROM ${n.counts} WHERE ${inStates}
      GROUP BY 1, 2 HAVING sum(count) > 0) AS part (in_namespace, in_state)`,
    `FROM ${n.events} WHERE namespace = in_namespace AND state = in_state AND ${where}`,
  );
}

export function findStatement(n: Names, query: Query): Statement {
  const params: unknown[] = [query.limit];
  const orderBy = `ORDER BY ${toOrderSql(query)}`;
  const rows = matching(n, query, params, {
    ofFew: (few) => `SELECT * ${few}`,
    perPart: (parts, part) =>
      `SELECT page.* FROM ${parts}, LATERAL (SELECT * ${part} ${orderBy} LIMIT $1) AS page`,
  });
  const text = `SELECT ${eventColumns('e')} FROM (${rows} ${orderBy} LIMIT $1) AS e ${orderBy}`;
  return { text, params };
}

export function countStatement(n: Names, conditions: Conditions): Statement {
  const params: unknown[] = [];
  const text = matching(n, conditions, params, {
    ofFew: (few) => `SELECT namespace, state, count(*)::float8 AS count ${few} GROUP BY 1, 2`,
    perPart: (parts, part) =>
      `SELECT in_namespace AS namespace, in_state AS state, (SELECT count(*) ${part})::float8 AS count
      FROM ${parts}`,
  });
  return { text, params };
}
