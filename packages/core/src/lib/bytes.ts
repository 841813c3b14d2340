import { isAnyArrayBuffer } from 'node:util/types';

/** Bytes in any container: a Buffer, another typed array, a DataView or an ArrayBuffer. */
export type Bytes = ArrayBufferView | ArrayBufferLike;

/** A view of the same bytes, not a copy. `undefined` for a value that holds no bytes. */
export function asBuffer(value: unknown): Buffer | undefined {
  if (Buffer.isBuffer(value)) return value;
  if (ArrayBuffer.isView(value)) {
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  }
  return isAnyArrayBuffer(value) ? Buffer.from(value) : undefined;
}

export function asTextOrBuffer(value: unknown): string | Buffer | undefined {
  return typeof value === 'string' ? value : asBuffer(value);
}
