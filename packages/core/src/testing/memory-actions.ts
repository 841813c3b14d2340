import type { ActionRow, ChangeRow, NewAction } from '../inbox/storage.ts';

/** The record of actions. An action's id is its place in the list, from 1. */
export class MemoryActions {
  readonly #rows: ActionRow[] = [];

  start(action: NewAction): number {
    const id = this.#rows.length + 1;
    const now = Date.now();
    this.#rows.push({ ...action, id, state: 'running', count: 0, startedAt: now, updatedAt: now });
    return id;
  }

  log(id: number, events: { changes: ChangeRow[] }[]): void {
    const action = this.#touch(id);
    const { kind, by, updatedAt } = action;
    action.count += events.length;
    for (const { changes } of events) changes.push({ kind, by, at: updatedAt });
  }

  end(id: number, state: ActionRow['state']): void {
    this.#touch(id).state = state;
  }

  list(tenant: string | null, beforeId: number, limit: number): ActionRow[] {
    return this.#rows
      .filter((row) => row.id < beforeId && (tenant === null || row.tenant === tenant))
      .slice(-limit)
      .reverse();
  }

  #touch(id: number): ActionRow {
    return Object.assign(this.#rows[id - 1] as ActionRow, { updatedAt: Date.now() });
  }
}
