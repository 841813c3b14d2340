const STORABLE = /^[ -~]{1,512}$/;

/**
 * Returns a key that every engine keeps byte for byte, and throws for any other. A driver would
 * cut one at NUL or merge lone surrogates. The receiver's keys always pass.
 */
export function storeKey(key: string): string {
  if (typeof key === 'string' && STORABLE.test(key)) return key;
  throw new TypeError(
    'Hookonce: a store key must be 1 to 512 printable ASCII characters. Pass `event.key`.',
  );
}
