import { signDelivery, testKeyPair } from '@hookonce/core/testing';
import { Webhook, WebhookAsymmetric, WebhookAsymmetricSigner } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { endpoint, NOW, SECRET } from '../../test/harness.ts';
import { standardWebhooks } from './index.ts';

const sdk = new Webhook(SECRET);
const body = '{"type":"user.created","name":"Año 🖋"}';
const signature = sdk.sign('msg_1', new Date(NOW * 1000), body);

function delivery({ family = 'webhook', ...changed } = {}) {
  const parts = { id: 'msg_1', timestamp: String(NOW), signature, ...changed };
  const headers = Object.entries(parts).map(([name, value]) => [`${family}-${name}`, value]);
  return { headers: Object.fromEntries(headers), body };
}

it("accepts the SDK's signature under either family of headers, as one event", async () => {
  const { deliver } = endpoint(standardWebhooks());
  expect(await deliver(delivery())).toBe('processed');
  expect(await deliver(delivery({ family: 'svix' }))).toBe('duplicate');
});

it('signs with each secret, as the SDK accepts', () => {
  const secret = ['whsec_b3RoZXI=', SECRET];
  const signed = endpoint(standardWebhooks()).sign({ secret, timestamp: undefined });
  expect(sdk.verify(signed.body, signed.headers)).toMatchObject({ type: 'sample.created' });
});

it.each([
  [{ signature: `v1a,AAAA v1,${'A'.repeat(43)}= ${signature}` }, 'processed'],
  [{ signature: signature.replace('v1,', 'v2,') }, 'signature_malformed'],
  [{ timestamp: undefined }, 'signature_malformed'],
  [{ timestamp: String(NOW + 1) }, 'signature_mismatch'],
  [{ id: 'msg_2' }, 'signature_mismatch'],
  [{ id: undefined }, 'signature_malformed'],
])('given %o, gives %s', async (changed, outcome) => {
  expect(await endpoint(standardWebhooks()).deliver(delivery(changed))).toBe(outcome);
});

it.each(['c2FtcGxlLXNlY3JldA==', 'whsec_c2FtcGxlLXNlY3JldA', Buffer.from('sample-secret')])(
  'takes the same key written as %s',
  async (secret) => {
    expect(await endpoint(standardWebhooks(), { secret }).deliver(delivery())).toBe('processed');
  },
);

it.each(['whsec_not-base64!', 'whsk_c2FtcGxl', 'whsec_'])('refuses the secret %s', (secret) => {
  expect(() => endpoint(standardWebhooks(), { secret })).toThrow(/`secret` is base64/);
});

it('reads the type at `typePath`, and puts it there in samples', async () => {
  const { deliver, sign, events } = endpoint(standardWebhooks({ typePath: 'meta.kind' }));
  await deliver(sign({ type: 'user.deleted' }));
  expect(events).toMatchObject([
    { type: 'user.deleted', payload: { meta: { kind: 'user.deleted' } } },
  ]);
  expect(await deliver(delivery())).toBe('payload_invalid');
});

const signedBySdk = (text) => ({
  headers: delivery({ signature: sdk.sign('msg_1', new Date(NOW * 1000), text) }).headers,
  body: text,
});

it('takes a secret as Supabase shows it, with its version', async () => {
  const { deliver } = endpoint(standardWebhooks(), { secret: `v1,${SECRET}` });
  expect(await deliver(delivery())).toBe('processed');
});

it.each([
  ['first', [signature, `v1,${'A'.repeat(43)}=`]],
  ['last', [`v1,${'A'.repeat(43)}=`, signature]],
])('accepts two signature lines with the valid one %s', async (_, lines) => {
  const { deliver } = endpoint(standardWebhooks());
  const twice = { id: ['msg_1', 'msg_1'], timestamp: [`${NOW}`, `${NOW}`] };
  expect(await deliver(delivery({ signature: lines }))).toBe('processed');
  expect(await deliver(delivery({ signature: lines, ...twice }))).toBe('duplicate');
});

it('reads a time in milliseconds', async () => {
  const { deliver, events } = endpoint(standardWebhooks());
  await deliver(signedBySdk('{"type":"a","timestamp":1790000060000}'));
  expect(events[0].occurredAt).toBe('2026-09-21T14:14:20.000Z');
});

it("gives a payload without a type to '*', and refuses it if there is none", async () => {
  const untyped = signedBySdk('{"user":{},"sms":{}}');
  const { deliver, events } = endpoint(standardWebhooks());
  expect(await deliver(untyped)).toBe('processed');
  expect(events[0].type).toBe('(untyped)');
  const named = endpoint(standardWebhooks(), { on: { 'user.created'() {} } });
  expect(await named.deliver(untyped)).toBe('payload_invalid');
});

it('names a missing id', async () => {
  const { deliver, errors } = endpoint(standardWebhooks());
  await deliver(delivery({ id: undefined }));
  expect(errors[0].message).toMatch(/^The webhook-id header is missing/);
});

describe('with a public key', () => {
  const signer = new WebhookAsymmetricSigner(`whsk_${Buffer.alloc(32, 7).toString('base64')}`);
  const secret = signer.publicKey();
  const provider = standardWebhooks({ endpointId: 'ep_1' });
  const signedFor = (id) =>
    delivery({ signature: signer.sign(id, 'msg_1', new Date(NOW * 1000), body) });

  it("accepts the SDK's v2a signature, for this endpoint only", async () => {
    const { deliver } = endpoint(provider, { secret });
    expect(await deliver(signedFor('ep_2'))).toBe('signature_mismatch');
    expect(await deliver(signedFor('ep_1'))).toBe('processed');
    expect(await endpoint(standardWebhooks(), { secret }).deliver(signedFor('ep_1'))).toBe(
      'signature_malformed',
    );
  });

  it('signs as the SDK accepts, with a key that the SDK can read', () => {
    const { publicKey, privateKey } = testKeyPair(provider);
    const signed = signDelivery({ provider, secret: privateKey });
    expect(
      new WebhookAsymmetric('ep_1', [publicKey]).verify(signed.body, signed.headers),
    ).toMatchObject({ type: 'sample.created' });
  });

  it('answers a challenge as the SDK does', async () => {
    const keys = [secret, testKeyPair(provider).publicKey];
    const { headers } = await endpoint(provider, { secret: keys }).answer({
      headers: { 'webhook-challenge': 'c' },
      body: '',
    });
    expect(headers['webhook-challenge-response']).toBe(
      new WebhookAsymmetric('ep_1', keys).endpointVerificationResponse('c'),
    );
  });

  it('never takes the public key for an HMAC secret', async () => {
    const { deliver, sign } = endpoint(standardWebhooks(), { secret });
    for (const key of [Buffer.from(secret), Buffer.from(secret.slice(5), 'base64')]) {
      expect(await deliver(sign({ secret: key }))).toBe('signature_mismatch');
    }
  });

  it('takes either kind of signature while a sender moves from one to the other', async () => {
    const { publicKey, privateKey } = testKeyPair(standardWebhooks());
    const { deliver, sign } = endpoint(standardWebhooks(), { secret: [SECRET, publicKey] });
    const asymmetric = sign({ secret: privateKey });
    asymmetric.headers['webhook-signature'] += ` v1,${'A'.repeat(43)}=`;
    expect([await deliver(asymmetric), await deliver(sign())]).toEqual(['processed', 'processed']);
  });
});
