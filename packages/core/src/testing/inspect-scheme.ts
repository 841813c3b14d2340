import { compileProvider } from '../provider/define-provider.ts';
import type { Provider } from '../provider/provider.ts';
import type { Verifier } from '../verify/verifier.ts';

export type SchemeFacts = Pick<
  Verifier,
  'covers' | 'place' | 'signedTime' | 'signedId' | 'readsUrl' | 'token'
> & {
  /** Whether it can verify with a public key, so that `testKeyPair` applies. */
  hasKeyPair: boolean;
};

/**
 * What a provider's signature covers and where it travels, for tests and tools that must suit any
 * provider.
 *
 * @example
 * if (inspectScheme(provider).covers.time) test('a stale delivery is refused', sendStale);
 */
export function inspectScheme(provider: Provider<object>): SchemeFacts {
  const { covers, place, signedTime, signedId, readsUrl, token, newKeyPair } =
    compileProvider(provider).verifier;
  return {
    covers,
    place,
    signedTime,
    signedId,
    readsUrl,
    token,
    hasKeyPair: newKeyPair !== undefined,
  };
}
