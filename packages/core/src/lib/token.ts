import { randomUUID } from 'node:crypto';

let prefix: string | undefined;
let count = 0;

/** Text that no other call, in any process, returns. It costs less than a UUID each time. */
export function newToken(): string {
  prefix ??= randomUUID();
  return `${prefix}-${count++}`;
}
