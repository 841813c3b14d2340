export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Returns a reader for a dotted path. It gives `undefined` wherever the path ends early. */
export function valueAt(path: string): (payload: unknown) => unknown {
  const steps = path.split('.');
  return (payload) => {
    let value = payload;
    for (const step of steps) {
      if (typeof value !== 'object' || value === null) return undefined;
      value = (value as JsonObject)[step];
    }
    return value;
  };
}

/** A copy of `target` with `value` at the dotted path, which may go through arrays. */
export function withValueAt(target: unknown, path: string, value: unknown): JsonObject {
  const [step = '', ...rest] = path.split('.');
  const old = valueAt(step)(target);
  const inner = rest.length === 0 ? value : withValueAt(old, rest.join('.'), value);
  if (Array.isArray(target) && /^\d+$/.test(step))
    return Object.assign([...target], { [step]: inner }) as never;
  return { ...(isJsonObject(target) && target), [step]: inner };
}

/** A replacer for `JSON.stringify`. Stored ids are made with it, so the order cannot change. */
export function withSortedKeys(_name: string, value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
