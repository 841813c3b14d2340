import type { InboxItem, InboxPause } from '@hookonce/core';
import { printable } from '../output.ts';

const MAX_CELL_LENGTH = 48;

export const formatCount = (count: number): string => count.toLocaleString('en');

export const formatTime = (time: Date): string => time.toISOString().replace(/\.\d+Z$/, 'Z');

/** A column is left out if no row has a value for it. */
export function table(rows: Record<string, string | undefined>[]): string[] {
  const titles = Object.keys(rows[0] ?? {}).filter((title) => rows.some((row) => row[title]));
  const lines = [titles, ...rows.map((row) => titles.map((title) => toCell(row[title] || '-')))];
  const widths = titles.map((_, index) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[index]?.length ?? 0), 0),
  );
  return lines.map((cells) =>
    cells
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function toCell(text: string): string {
  const cell = printable(text);
  return cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH - 3)}...` : cell;
}

export function eventTable(items: InboxItem[]): string[] {
  const hasConsumers = items.some(({ consumer = 'default' }) => consumer !== 'default');
  return table(
    items.map((item) => ({
      REF: item.ref,
      RECEIVED: formatTime(item.receivedAt),
      STATE: item.state,
      ATTEMPT: String(item.attempt),
      NAMESPACE: item.namespace,
      CONSUMER: hasConsumers ? item.consumer : undefined,
      TENANT: item.tenant,
      TYPE: item.type,
      SUBJECT: item.subject,
      CAUSE: item.cause,
      UNREADABLE: item.unreadable,
    })),
  );
}

export function describePause({ isAutomatic, by, since, until, reason }: InboxPause): string {
  const who = isAutomatic ? "a handler's retryLater" : (by ?? 'the app');
  const end = until ? formatTime(until) : 'it is resumed';
  return `By ${who}, from ${formatTime(since)} until ${end}.${reason ? ` Reason: ${reason}` : ''}`;
}
