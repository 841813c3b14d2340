import { type HookonceError, toHookonceError, withFacts } from '../errors.ts';
import { type Parsed, parseBody } from '../event/payload.ts';
import { createEventReader } from '../event/read-events.ts';
import type { VerifiedDelivery } from '../inbox/intake.ts';
import type { JsonObject } from '../lib/json.ts';
import { checkBodyHeaders, toRawBody } from '../request/body.ts';
import { toHeaderMap } from '../request/headers.ts';
import type { ReceiverRequest } from '../request/request.ts';
import { createCredentialSource } from './credentials.ts';
import type { AnyOptions, Settings } from './settings.ts';

/** A request that may be acknowledged. */
export type Verified = (VerifiedDelivery | WithoutEvents) & { tenant?: string | undefined };

/** A handshake or a probe. */
interface WithoutEvents {
  events: readonly [];
  /** The answer to a handshake. */
  reply: JsonObject | undefined;
}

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
        return { events: [], reply: undefined };
      }
      checkBodyHeaders(headers, settings);
      // One reading of the clock, so that a kept delivery verifies as of the time kept with it.
      const receivedAt = settings.now();
      const freshness = { now: () => receivedAt, toleranceSeconds: settings.toleranceSeconds };
      const verify = verifier.checkHead({ method, url, headers }, freshness);

      const found =
        typeof credentials === 'function' ? await credentials(hostRequest) : credentials;
      tenant = found.tenant;

      const bytes = typeof body === 'function' ? await body(settings) : body;
      const rawBody = toRawBody(bytes, settings.maxBodyBytes);
      let parsing: Parsed | Promise<Parsed> | undefined;
      const parse = () => (parsing ??= parseBody(rawBody, headers, provider.format, false));

      const matching = verify({ rawBody, parse }, found.keys);
      const { key, signedId } = matching instanceof Promise ? await matching : matching;

      parsing ??= parseBody(rawBody, headers, provider.format, true);
      const parsed = parsing instanceof Promise ? await parsing : parsing;
      const reply = provider.handshake && (await provider.handshake(parsed.payload, headers));
      if (reply) return { events: [], tenant, reply };

      const events = readEvents(parsed, { rawBody, headers, signedId, tenant });
      const { isUnwrapped } = parsed;
      const { secret } = found;
      return { events, rawBody, isUnwrapped, headers, tenant, url, receivedAt, key, secret };
    } catch (thrown) {
      return withFacts(toHookonceError(thrown), { tenant });
    }
  };
}
