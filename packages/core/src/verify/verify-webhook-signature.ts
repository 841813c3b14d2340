import { DEFAULT_TOLERANCE_SECONDS, readHeaderSignature, requireMatch } from './header-verifier.ts';
import { timestampedHmac } from './timestamped-hmac.ts';

const scheme = timestampedHmac({ header: 'signature' });

/**
 * Checks a `t=<unix>,v1=<hex>` header against the raw body. It never throws, whatever it is given.
 * A text secret is used as text, and bytes as bytes.
 *
 * @example
 * if (!verifyWebhookSignature(header, rawBody, secret)) return res.sendStatus(401);
 */
export function verifyWebhookSignature(
  signature: string | null | undefined,
  body: Uint8Array | string,
  secret: Uint8Array | string | undefined,
  options: { toleranceSeconds?: number; nowSeconds?: number } = {},
): boolean {
  try {
    if (typeof signature !== 'string' || !secret?.length) return false;
    const { toleranceSeconds = DEFAULT_TOLERANCE_SECONDS, nowSeconds = Date.now() / 1000 } =
      options ?? {};
    const fresh = readHeaderSignature(scheme, { signature }, nowSeconds, toleranceSeconds);
    requireMatch(scheme, [secret], fresh, body);
    return true;
  } catch {
    return false;
  }
}
