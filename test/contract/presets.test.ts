import { signDelivery } from '@hookonce/core/testing';
import { discord, twilio, whatsapp } from '@hookonce/providers';
import { describe, expect, test } from 'vitest';
import { PROVIDERS, secretFor } from '../cli/run.ts';
import { post } from '../support/client.ts';
import { HOSTS } from './hosts.ts';

const publicUrl = 'https://example.com/public';

async function deliver(start, provider, { query = '?a=%2F', ...options } = {}) {
  const secret = secretFor(provider);
  const { url, run } = await start({ provider, secret, publicUrl });
  const signed = signDelivery({ provider, secret, url: publicUrl + query, ...options });
  return { run, ...(await post(signed.url.replace(publicUrl, url), signed)) };
}

describe.each(HOSTS)('$name', ({ start, mode }) => {
  test('every preset that it can take reaches the app', async () => {
    for (const provider of PROVIDERS.filter(({ split }) => mode === 'dispatch' || !split)) {
      const { status, run } = await deliver(start, provider);
      expect([provider.name, status < 300, run.mock.calls.length]).toEqual([
        provider.name,
        true,
        1,
      ]);
    }
  });

  test('an empty 204 keeps its content type', async () => {
    expect(await deliver(start, discord(), { payload: { type: 0 } })).toMatchObject({
      status: 204,
      text: '',
      headers: { 'content-type': expect.stringContaining('json') },
    });
  });

  test.runIf(mode === 'dispatch')(
    'a GET challenge and a shaped answer are sent as they are',
    async () => {
      const { url } = await start({ provider: whatsapp({ verifyToken: 't' }) });
      const response = await fetch(
        `${url}?hub.mode=subscribe&hub.verify_token=t&hub.challenge=<b>`,
      );
      expect([response.headers.get('content-type'), await response.text()]).toEqual([
        'text/plain; charset=utf-8',
        '<b>',
      ]);
      expect(await deliver(start, twilio())).toMatchObject({
        text: '<Response/>',
        headers: { 'content-type': expect.stringMatching(/^text\/xml/) },
      });
    },
  );
});
