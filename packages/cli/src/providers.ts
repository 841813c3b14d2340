import type { Provider } from '@hookonce/core';
import * as presets from '@hookonce/providers';
import { orMisuse, UsageError } from './command.ts';

// Nothing here acts on a payload, so the schemes that do not sign one need no consent.
const unsigned = { allowUnsignedPayload: true } as const;

export const PROVIDERS: readonly Provider<object>[] = [
  presets.suresign(),
  presets.signclad(),
  { ...presets.signclad({ scheme: 'legacy-hash', ...unsigned }), name: 'signclad-legacy' },
  presets.bbSign(),
  presets.cecursign(),
  presets.boldsign(),
  presets.docuseal(),
  presets.docusign(),
  presets.dropboxSign(unsigned),
  presets.signwell(unsigned),
  presets.yousign(),
  presets.github(),
  presets.shopify(),
  presets.slack(),
  presets.standardWebhooks(),
  presets.stripe(),
];

export const PROVIDER_NAMES: readonly string[] = PROVIDERS.map(({ name }) => name);

export interface ProviderFlags {
  provider?: string | undefined;
  'signature-header'?: string | undefined;
}

export function findProvider(flags: ProviderFlags): Provider<object> {
  const provider = PROVIDERS.find(({ name }) => name === flags.provider);
  if (!provider) throw new UsageError(`--provider must be one of ${PROVIDER_NAMES.join(', ')}.`);

  const signatureHeader = flags['signature-header'];
  if (signatureHeader === undefined) return provider;
  if (provider.name !== 'suresign')
    throw new UsageError('--signature-header is for suresign only.');
  return orMisuse(() => presets.suresign({ signatureHeader }));
}
