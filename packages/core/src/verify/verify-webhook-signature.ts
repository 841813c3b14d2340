import { parseJson } from '../event/payload.ts';
import { asTextOrBuffer, type Bytes } from '../lib/bytes.ts';
import { toRawBody } from '../request/body.ts';
import { DEFAULT_TOLERANCE_SECONDS } from './freshness.ts';
import { headerVerifier } from './header-verifier.ts';
import { timestampedHmac } from './timestamped-hmac.ts';

const verifier = headerVerifier(timestampedHmac({ header: 'signature' }));

/**
 * Checks a `t=<unix>,v1=<hex>` header against the raw body. It never throws, whatever it is given.
 * A text secret is used as text, and bytes as bytes.
 *
 * @example
 * if (!verifyWebhookSignature(header, rawBody, secret)) return res.sendStatus(401);
 */
export function verifyWebhookSignature(
  signature: string | null | undefined,
  body: Bytes | string,
  secret: Bytes | string | undefined,
  options: { toleranceSeconds?: number; nowSeconds?: number } = {},
): boolean {
  try {
    const key = asTextOrBuffer(secret);
    if (typeof signature !== 'string' || !key?.length) return false;
    const { toleranceSeconds = DEFAULT_TOLERANCE_SECONDS, nowSeconds = Date.now() / 1000 } =
      options ?? {};
    const verify = verifier.checkHead(
      { method: 'POST', url: '', query: '', headers: { signature } },
      { nowMs: nowSeconds * 1000, toleranceSeconds },
    );
    const rawBody = toRawBody(body, Number.POSITIVE_INFINITY);
    const match = verify({ rawBody, parse: () => parseJson(rawBody), timeoutMs: 0 }, [
      verifier.toKey(key),
    ]);
    return 'signedId' in match;
  } catch {
    return false;
  }
}
