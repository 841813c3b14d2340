import { compileProvider } from '../provider/define-provider.ts';
import type { Provider } from '../provider/provider.ts';
import type { TestKeyPair } from '../verify/algorithm.ts';

/**
 * A new key pair for a provider that signs with a private key.
 *
 * @example
 * const { publicKey, privateKey } = testKeyPair(provider);
 * const hook = webhook({ provider, secret: publicKey, on });
 * const delivery = signDelivery({ provider, secret: privateKey });
 */
export function testKeyPair(provider: Provider<object>): TestKeyPair {
  const { newKeyPair } = compileProvider(provider).verifier;
  if (newKeyPair) return newKeyPair();
  throw new TypeError(`Hookonce: ${provider.name} has a shared secret, so it needs no key pair.`);
}
