import { type Operation, type Row, runSync, type Total } from '../db/operations.ts';
import type { InboxStorage, Marker, Transact } from '../inbox/storage.ts';
import { markerTable } from '../inbox/tables.ts';
import { microseconds } from '../lib/microseconds.ts';
import { whenAnswered } from '../lib/promises.ts';
import { throwIfControl } from '../run/control.ts';
import { MemoryTable } from './memory-table.ts';

/** Those of the SQL tables, besides their keys. */
const INDEXES: Record<string, string[][]> = {
  log: [['idDigest']],
  copies: [['deliveryId']],
  jobs: [
    ['lane', 'consumer', 'state', 'dueUs', 'rank', 'receivedUs'],
    ['tenant', 'namespace', 'state', 'receivedUs', 'ref'],
    ['namespace', 'state', 'receivedUs', 'ref'],
    ['namespace', 'state', 'cause', 'consumer', 'receivedUs', 'ref'],
  ],
  queue: [['namespace', 'consumer', 'tier', 'turn', 'dueUs']],
  history: [['ref', 'id']],
  held: [['namespace', 'tenant', 'heldUs', 'id'], ['likeness'], ['expiresUs']],
};

export function memoryStorage<Tx>(tx: Tx): InboxStorage<Tx> {
  const tables = new Map<string, MemoryTable>();
  const clock = microseconds();
  const openSteps = new Map<string, Promise<boolean>>();
  let lastId = 0;

  function perform(op: Operation): Row[] {
    const { name, key } = op.table;
    const indexes = [key, ...(INDEXES[name] ?? [])].map((columns) => [...columns, 'rowId']);
    const table = tables.get(name) ?? new MemoryTable(indexes);
    tables.set(name, table);

    function replace(old: Row, change: Row): Row {
      const row = { ...old, ...change };
      table.remove(old);
      table.add(row);
      return row;
    }

    switch (op.kind) {
      case 'select':
        return (op.each ?? [{}])
          .flatMap((part) => table.find({ ...op, where: { ...op.where, ...part } }))
          .map((row) => view(row, op.columns, op.cutAt));
      case 'total':
        return totalsOf(table.find(op), op);
      case 'distinct': {
        const { column, above, limit } = op;
        const where = { ...op.where, [column]: { above } };
        const rows = table.find({ where, filter: op.filter, order: [column] });
        const values = [...new Set(rows.map((row) => row[column] ?? null))];
        return values.slice(0, limit).map((value) => ({ [column]: value }));
      }
      case 'insert':
        return op.rows.map((given) => {
          const where = Object.fromEntries(
            key.map((column) => [column, given[column] ?? undefined]),
          );
          const [old] = op.ifPresent ? table.find({ where }) : [];
          if (old) return view(op.ifPresent === 'lock' ? old : replace(old, given));
          const row = {
            ...(key[0] === 'id' && { id: lastId + 1 }),
            ...view(given),
            rowId: ++lastId,
          };
          table.add(row);
          return view(row);
        });
      case 'update':
        return table.find(op).map((row) => replace(row, op.set));
      case 'blank': {
        const blanks = Object.fromEntries(op.columns.map((column) => [column, null]));
        return table.find(op).map((row) => replace(row, blanks));
      }
      case 'lockWhole':
        return [];
      case 'remove': {
        const rows = table.find(op);
        for (const row of rows) table.remove(row);
        return rows;
      }
    }
  }

  const transact: Transact = async (program) =>
    runSync(
      program(() => clock(Date.now())),
      perform,
    );

  const isMarked = (key: Marker): boolean =>
    runSync(markerTable.select({ where: { key } }), perform).length > 0;
  const mark = ([key]: Marker): unknown => runSync(markerTable.put([{ key }]), perform);

  async function runStep(marker: Marker, work: (tx: Tx) => unknown): Promise<boolean> {
    // A database never calls `work` before `once` has returned.
    await undefined;
    if (isMarked(marker)) return false;
    throwIfControl(await work(tx));
    mark(marker);
    return true;
  }

  return {
    read: transact,
    write: transact,
    grouping: { maxOut: 1, blamesAnItem: () => false },
    async once(marker, work) {
      const [key] = marker;
      while (openSteps.has(key)) await openSteps.get(key)?.catch(() => {});
      const step = runStep(marker, work).finally(() => openSteps.delete(key));
      openSteps.set(key, step);
      return step;
    },
    // The statement only shows whether the caller expects a promise. Nothing rolls this marker back.
    markOnce: (marker, query) =>
      whenAnswered(query('SELECT 1', []), () => {
        const isFirst = !isMarked(marker);
        if (isFirst) mark(marker);
        return isFirst;
      }),
  };
}

/** A copy, so that a caller cannot change what is kept. */
function view(
  { rowId: _, ...row }: Row,
  columns = Object.keys(row) as readonly string[],
  cutAt?: number,
): Row {
  const entries = columns.map((column) => {
    const value = row[column];
    const end = column === columns.at(-1) ? cutAt : undefined;
    if (value instanceof Uint8Array) return [column, Buffer.from(value.subarray(0, end))];
    return [column, typeof value === 'string' ? value.slice(0, end) : value];
  });
  return Object.fromEntries(entries);
}

function totalsOf(rows: Row[], { by, sum, max }: Total): Row[] {
  const totals = new Map<string, Row & { count: number; latest: number | null }>();
  for (const row of rows) {
    const id = JSON.stringify(by.map((column) => row[column]));
    const total = totals.get(id) ?? { ...view(row, by), count: 0, latest: null };
    total.count += sum ? Number(row[sum]) : 1;
    if (max && Number(row[max]) > (total.latest ?? 0)) total.latest = Number(row[max]);
    totals.set(id, total);
  }
  return [...totals.values()];
}
