// What a watch has told. Its processes take turns, so that only one of them tells each thing.
import { randomUUID } from 'node:crypto';
import type { Program } from '../../db/operations.ts';
import { toUs } from '../../lib/microseconds.ts';
import type { Clock, InboxStorage } from '../storage.ts';
import { problemTable, watchTable } from '../tables.ts';
import type { InboxProblem } from './problem.ts';

/** A turn passes to another process if its own has been silent for so long. */
export const TURN_MS = 60_000;

export class Told {
  readonly #storage: InboxStorage;
  readonly #name: string;
  readonly #token = randomUUID();

  constructor(storage: InboxStorage, name: string) {
    this.#storage = storage;
    this.#name = name;
  }

  /** Resolves to the open problems by key, or to nothing if the turn is another's. */
  async takeTurn(): Promise<Map<string, InboxProblem> | undefined> {
    const rows = await this.#storage.write((now) => this.#take(now));
    return rows && new Map(rows.map(({ key, details }) => [key, parse(details)]));
  }

  /** Resolves to whether the turn is still this process's, which then has all its time again. */
  keepTurn(forMs: number = TURN_MS): Promise<boolean> {
    return this.#storage.write((now) => this.#keep(now() + toUs(forMs)));
  }

  async opened(problem: InboxProblem): Promise<void> {
    const row = { watch: this.#name, key: problem.key, details: JSON.stringify(problem) };
    await this.#storage.write(() => problemTable.put([row]));
  }

  async resolved({ key }: InboxProblem): Promise<void> {
    await this.#storage.write(() => problemTable.remove({ watch: this.#name, key }));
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

function parse(details: string): InboxProblem {
  const { namespace, consumer, tenant, filter, since, ...rest } = JSON.parse(details);
  return { ...rest, namespace, consumer, tenant, filter, since: new Date(since) };
}
