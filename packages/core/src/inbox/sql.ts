// What the SQL inboxes share.
import type { Conditions, DeliveryRow, LoadedEvent, Position, Query } from './storage.ts';

/** Conditions, as SQL that PostgreSQL and SQLite both take. */
export interface QuerySql {
  /** Finds a few events by one index. Without it, each namespace and state is read in order. */
  narrow: string | undefined;
  where: string;
}

/** `bind` adds a parameter, and returns its placeholder. `idColumn` holds what `equals.id` does. */
export function toQuerySql(
  conditions: Conditions,
  bind: (value: string | number) => string,
  idColumn = 'id',
): QuerySql {
  const { equals, lanePrefix, after, before } = conditions;
  const equality = (name: keyof Conditions['equals']): string[] =>
    equals[name] === undefined
      ? []
      : [`${name === 'id' ? idColumn : name} = ${bind(equals[name])}`];
  const beyond = (sign: '<' | '>', place: Position | undefined): string[] => {
    if (!place) return [];
    const time = bind(place.receivedUs);
    // Without `ref`, which the index lacks, a count need not read the table.
    if (place.ref === '') return [`received_us ${sign === '>' ? '>=' : '<'} ${time}`];
    return [
      `received_us ${sign}= ${time} AND (received_us ${sign} ${time} OR ref ${sign} ${bind(place.ref)})`,
    ];
  };

  const narrowing = [...equality('ref'), ...equality('id')];
  if (lanePrefix)
    narrowing.push(`lane > ${bind(lanePrefix)} AND lane < ${bind(`${lanePrefix}\x7f`)}`);
  const others = [
    ...(['namespace', 'tenant', 'type'] as const).flatMap(equality),
    ...beyond('>', after),
    ...beyond('<', before),
  ];
  return {
    narrow: narrowing.join(' AND ') || undefined,
    where: others.join(' AND ') || 'true',
  };
}

export const toOrderSql = ({ order }: Query): string => `received_us ${order}, ref ${order}`;

/** An event joined with its delivery, as a SQL row has them. */
export type FlatEvent<Event = LoadedEvent> = Omit<Event, 'delivery'> &
  (DeliveryRow | Record<keyof DeliveryRow, null>);

export function unflatten<Row extends FlatEvent>(row: Row): Row & Pick<LoadedEvent, 'delivery'> {
  const { url, headers, secretMark, body } = row as DeliveryRow;
  return Object.assign(row, { delivery: body ? { url, headers, secretMark, body } : undefined });
}
