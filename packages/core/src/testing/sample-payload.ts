import { randomUUID } from 'node:crypto';
import type { JsonObject } from '../lib/json.ts';
import { withValueAt } from '../lib/json.ts';
import type { Provider } from '../provider/provider.ts';

/**
 * A payload of the given type, by default the provider's first, with the given id or a fresh one.
 * A provider without samples gets the id and the type at their paths.
 *
 * @example
 * const payload = samplePayload(acme, { type: 'invoice.paid' });
 */
export function samplePayload(
  provider: Provider<object>,
  { type = defaultType(provider), id = randomUUID() }: { type?: string; id?: string } = {},
): JsonObject {
  if (provider.samples) return provider.samples.payload(type, id);
  if (typeof provider.id === 'function' || typeof provider.type === 'function') {
    throw new TypeError(`Hookonce: ${provider.name} has no \`samples\`. Pass a payload or a body.`);
  }
  let payload: JsonObject = {};
  if (typeof provider.id === 'string') payload = withValueAt(payload, provider.id, id);
  if (typeof provider.type === 'string') payload = withValueAt(payload, provider.type, type);
  return payload;
}

export function defaultType(provider: Provider<object>): string {
  return provider.samples?.types[0] ?? 'sample';
}
