import { isNativeError } from 'node:util/types';

/** Also for an error of another realm. Under Jest, all of Node's own errors are. */
export function isError(value: unknown): value is Error {
  return value instanceof Error || isNativeError(value);
}
