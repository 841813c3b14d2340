import { HookonceError, type ProviderDefinition } from '@hookonce/core';

export const CLIENT_ID_HEADER = 'x-adobesign-clientid';
/** All the webhooks that are made in Acrobat Sign's web app have this one. */
export const WEB_APP_CLIENT_ID = 'UB7E5BXCXY';

/** Acrobat Sign wants its client id back, first for a GET and then for every delivery. */
export function echoClientId(
  allowed: readonly string[],
): Pick<ProviderDefinition, 'challenge' | 'success'> {
  const success: ProviderDefinition['success'] = (headers) => {
    const id = headers[CLIENT_ID_HEADER] ?? '';
    if (allowed.includes(id)) return { headers: { [CLIENT_ID_HEADER]: id } };
    throw new HookonceError(
      id ? 'signature_mismatch' : 'signature_missing',
      `The X-AdobeSign-ClientId header is ${id ? 'not one of `clientIds`' : 'missing'}.`,
    );
  };
  return {
    success,
    async challenge({ method, headers, verify }) {
      if (method !== 'GET') return undefined;
      // So that a URL with the wrong token cannot be registered, only to fail on each event.
      await verify();
      return success(headers);
    },
  };
}
