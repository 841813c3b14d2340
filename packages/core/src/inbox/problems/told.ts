// What a watch has told. Its processes take turns, so that only one of them tells each thing.
import { randomUUID } from 'node:crypto';
import type { Program } from '../../db/operations.ts';
import { toUs } from '../../lib/microseconds.ts';
import type { Clock, InboxStorage } from '../storage.ts';
import { problemTable, watchTable } from '../tables.ts';
import type { InboxProblem } from './problem.ts';

/** A turn passes to another process if its own has been silent for so long. */
export const TURN_MS = 60_000;

export interface Entry {
  problem: InboxProblem;
  /** Its listener was called, and has neither returned nor thrown. So it may have been told. */
  isUnsure: boolean;
}

export class Told {
  readonly #storage: InboxStorage;
  readonly #name: string;
  readonly #token = randomUUID();

  constructor(storage: InboxStorage, name: string) {
    this.#storage = storage;
    this.#name = name;
  }

  /** Resolves to the open problems by key, or to nothing if the turn is another's. */
  async takeTurn(): Promise<Map<string, Entry> | undefined> {
    const rows = await this.#storage.write((now) => this.#take(now));
    return rows && new Map(rows.map(({ key, details }) => [key, parse(details)]));
  }

  /** Resolves to whether the turn is still this process's, which then has all its time again. */
  keepTurn(forMs: number = TURN_MS): Promise<boolean> {
    return this.#storage.write((now) => this.#keep(now() + toUs(forMs)));
  }

  /** Without an entry, the problem is not open. */
  async record(key: string, entry: Entry | undefined): Promise<void> {
    const row = { watch: this.#name, key };
    await this.#storage.write(() =>
      entry
        ? problemTable.put([{ ...row, details: JSON.stringify(entry) }])
        : problemTable.remove(row),
    );
  }

  *#take(now: Clock): Program<{ key: string; details: string }[] | undefined> {
    const own = { name: this.#name, token: this.#token, dueUs: now() + toUs(TURN_MS) };
    const [last = own] = yield* watchTable.lock([own]);
    if (last.token !== own.token && last.dueUs > now()) return undefined;
    yield* watchTable.put([own]);
    return yield* problemTable.select({ where: { watch: this.#name } });
  }

  *#keep(dueUs: number): Program<boolean> {
    const where = { name: this.#name, token: this.#token };
    yield* watchTable.update(where, { dueUs });
    return (yield* watchTable.select({ where })).length > 0;
  }
}

function parse(details: string): Entry {
  const { problem, isUnsure } = JSON.parse(details);
  // JSON leaves out what is undefined.
  const { namespace, consumer, tenant, filter } = problem;
  const since = new Date(problem.since);
  return { problem: { ...problem, namespace, consumer, tenant, filter, since }, isUnsure };
}
