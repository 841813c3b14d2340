import { HookonceError } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import { parsePayload, unwrapBody } from '../event/payload.ts';
import { createEventReader } from '../event/read-events.ts';
import { validate } from '../event/schemas.ts';
import { type BodySource, checkBodyHeaders, toRawBody } from '../request/body.ts';
import { type HeaderMap, type HeadersInput, toHeaderMap } from '../request/headers.ts';
import {
  readHeaderSignature,
  readPayloadSignature,
  requireMatch,
} from '../verify/header-verifier.ts';
import type { Verdict } from './answer.ts';
import { createCredentialSource } from './credentials.ts';
import type { AnyOptions, Settings } from './settings.ts';

export interface Admitted {
  outcome?: undefined;
  event: WebhookEvent;
  rawBody: Buffer;
  headers: HeaderMap;
}

/** A refusal or a handshake. It has an event if it got as far as one. */
export interface TurnedAway extends Verdict {
  event?: WebhookEvent | undefined;
}

export type Admit<Request> = (
  headers: HeadersInput,
  body: BodySource,
  request: Request,
) => Promise<Admitted | TurnedAway>;

/** The first half of a delivery: check headers, read bytes, verify, parse. It uses no store. */
export function createAdmit<Request>(
  options: AnyOptions<Request>,
  settings: Settings,
): Admit<Request> {
  const { provider, now, toleranceSeconds } = settings;
  const { scheme, format } = provider;
  const credentials = createCredentialSource(options, settings);
  const readEvent = createEventReader(settings);
  const schemas = new Map(Object.entries(settings.schemas));

  return async (givenHeaders, body, request) => {
    let event: WebhookEvent | undefined;
    try {
      const headers = toHeaderMap(givenHeaders);
      if (provider.isUnsignedProbe?.(headers)) return { outcome: 'ignored' };
      checkBodyHeaders(headers, settings);
      const signature =
        scheme.signs === 'body'
          ? readHeaderSignature(scheme, headers, now() / 1000, toleranceSeconds)
          : undefined;

      const { keys, tenant } =
        typeof credentials === 'function' ? await credentials(request) : credentials;
      const rawBody = toRawBody(typeof body === 'function' ? await body(settings) : body, settings);
      if (signature) requireMatch(scheme, keys, signature, rawBody);

      const source = format ? await unwrapBody(provider, format, rawBody, headers) : rawBody;
      const parsed = parsePayload(provider, source);
      if (scheme.signs === 'fields') {
        requireMatch(scheme, keys, readPayloadSignature(scheme, parsed.payload), '');
      }

      const reply = provider.handshake?.(parsed.payload, headers);
      if (reply) return { outcome: 'ignored', reply };

      event = readEvent(parsed, headers, signature?.id, tenant);
      const schema = schemas.get(event.type);
      if (schema) event.payload = await validate(schema, event);
      return { event, rawBody, headers };
    } catch (thrown) {
      return { outcome: toRefusal(thrown, event), event };
    }
  };
}

function toRefusal(thrown: unknown, event: WebhookEvent | undefined): HookonceError {
  if (thrown instanceof HookonceError) return thrown;
  return new HookonceError(
    'handler_failed',
    'A function that the receiver was given (provider, schema, clock or body) threw. See `cause`.',
    { cause: thrown, key: event?.key },
  );
}
