import { type HookonceError, toHookonceError, withFacts } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import { type Parsed, parseBody } from '../event/payload.ts';
import { createEventReader } from '../event/read-events.ts';
import type { JsonObject } from '../lib/json.ts';
import { checkBodyHeaders, toRawBody } from '../request/body.ts';
import { type HeaderMap, toHeaderMap } from '../request/headers.ts';
import type { ReceiverRequest } from '../request/request.ts';
import { createCredentialSource } from './credentials.ts';
import type { AnyOptions, Settings } from './settings.ts';

/** A request that may be acknowledged. A handshake or a probe is one without events. */
export interface Verified {
  events: readonly WebhookEvent[];
  rawBody: Buffer;
  headers: HeaderMap;
  tenant?: string | undefined;
  /** The answer to a handshake. */
  reply?: JsonObject;
}

const NO_BODY = Buffer.alloc(0);

/** Returns the steps from a request to its events. They use no store, and never throw. */
export function createRequestVerifier<Request>(
  options: AnyOptions<Request>,
  settings: Settings,
): (request: ReceiverRequest, hostRequest: Request) => Promise<Verified | HookonceError> {
  const { provider, verifier } = settings;
  const credentials = createCredentialSource(options, settings);
  const readEvents = createEventReader(provider, settings);

  // A step is awaited only if it has to wait: each turn costs about 1% of a small delivery.
  return async (request, hostRequest) => {
    let tenant: string | undefined;
    try {
      const { method = 'POST', url, body } = request;
      const headers = toHeaderMap(request.headers);
      if (provider.isUnsignedProbe && (await provider.isUnsignedProbe(headers))) {
        return { events: [], rawBody: NO_BODY, headers };
      }
      checkBodyHeaders(headers, settings);
      const verify = verifier.checkHead({ method, url, headers }, settings);

      const found =
        typeof credentials === 'function' ? await credentials(hostRequest) : credentials;
      tenant = found.tenant;

      const bytes = typeof body === 'function' ? await body(settings) : body;
      const rawBody = toRawBody(bytes, settings.maxBodyBytes);
      let parsing: Parsed | Promise<Parsed> | undefined;
      const parse = () => (parsing ??= parseBody(rawBody, headers, provider.format, false));

      const matching = verify({ rawBody, parse }, found.keys);
      const { signedId } = matching instanceof Promise ? await matching : matching;

      parsing ??= parseBody(rawBody, headers, provider.format, true);
      const parsed = parsing instanceof Promise ? await parsing : parsing;
      const reply = provider.handshake && (await provider.handshake(parsed.payload, headers));
      if (reply) return { events: [], rawBody, headers, tenant, reply };

      const events = readEvents(parsed, { rawBody, headers, signedId, tenant });
      return { events, rawBody, headers, tenant };
    } catch (thrown) {
      return withFacts(toHookonceError(thrown), { tenant });
    }
  };
}
