import type { OpenEvents } from '../event/event.ts';
import type { BodyFormat } from '../event/payload.ts';
import type { EventFields } from '../event/read-events.ts';
import type { JsonObject } from '../lib/json.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { Scheme } from '../verify/scheme.ts';

/** What test deliveries are made from. */
export interface Samples {
  /** The types that have a sample. The first is the default. */
  types: readonly [string, ...string[]];
  /** A payload of any type, listed or not. Two ids must give two different events. */
  payload(type: string, id: string): JsonObject;
  /** Headers that the provider also sends, and that Hookonce does not read. */
  headers?(event: { id: string; type: string }): HeaderMap;
}

export interface ProviderDefinition<Payload = JsonObject> extends EventFields<Payload> {
  scheme: Scheme;
  /** Must be true for a scheme that signs only some fields. */
  allowUnsignedPayload?: boolean;
  format?: BodyFormat;
  /** The plain text that the provider wants in every 2xx answer. */
  acknowledgement?: string;
  /** Spots a verified delivery that is no event, and returns the JSON to answer it with. */
  handshake?(payload: JsonObject, headers: HeaderMap): JsonObject | undefined;
  /** Spots an unsigned reachability check. It gets 200, and its body is never read. */
  isUnsignedProbe?(headers: HeaderMap): boolean;
  /** The event that tests an endpoint. Without a handler it gets 200, whatever `unhandled` says. */
  pingType?: string;
  /** Replaces the default body limit. */
  maxBodyBytes?: number;
  /** How long the provider waits for an answer, where it says. */
  answerTimeoutMs?: number;
  samples?: Samples;
}

export interface Provider<Events extends object = OpenEvents> extends Readonly<ProviderDefinition> {
  /** Carries the event map for type inference. It is never set. */
  readonly '~events'?: Events;
}
