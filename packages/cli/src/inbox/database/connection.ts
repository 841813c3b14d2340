import type { Inbox } from '@hookonce/core';

export interface Table {
  schema?: string;
  name: string;
  /** Whether an inbox with the schema that was given, or with none, would find it. */
  isInReach: boolean;
}

/** An open database of either kind. */
export interface Connection {
  inbox(options: { createTables: boolean }): Inbox;
  /** The tables of every schema whose names could be an inbox's. */
  tables(): Promise<Table[]>;
  countRows(table: Table): Promise<number>;
  close(): Promise<void>;
}
