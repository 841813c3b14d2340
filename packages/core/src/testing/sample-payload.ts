import { randomUUID } from 'node:crypto';
import { type JsonObject, withValueAt } from '../lib/json.ts';
import type { Provider } from '../provider/provider.ts';
import { type SampleDetails, withDetails } from './sample-details.ts';

/** The payload of a listed type. It is also plain JSON, for a test to change freely. */
type Sample<Events, Type> = Type extends keyof Events ? Events[Type] & JsonObject : JsonObject;

/**
 * A payload of the given type, by default the provider's first, with the given id or a fresh one.
 * A provider without samples gets the id and the type at their paths.
 *
 * @example
 * const payload = samplePayload(signclad(), { type: 'document_signed', subject: 'doc_1' });
 */
export function samplePayload<Events extends object, const Type extends string = string>(
  provider: Provider<Events>,
  options: SampleDetails & { type?: Type | undefined; id?: string | undefined } = {},
): Sample<Events, Type> {
  const { type = defaultType(provider), id = randomUUID() } = options;
  const sample = provider.samples?.payload(type, id) ?? bareSample(provider, type, id);
  return withDetails(provider, type, sample, options) as Sample<Events, Type>;
}

function bareSample(provider: Provider<object>, type: string, id: string): JsonObject {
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
