import { defineProvider, timestampedHmac } from '@hookonce/core';
import { shopify } from '@hookonce/providers';
import { expect, test } from 'vitest';
import { fixture, visitor } from './support.ts';

const batched = defineProvider({
  name: 'batched',
  scheme: timestampedHmac({ header: 'Signature' }),
  split: ({ events }) => events,
  id: 'id',
  type: 'type',
});

async function payloadShown(body, options) {
  const { inbox, deliver } = fixture();
  const { html, text } = await visitor(inbox).get(`/events/${await deliver({ body }, options)}`);
  const [, shown] = /"Payload as JSON".*?<pre>(.*?)<\/pre>/s.exec(html);
  return { json: shown.replace(/<\/?b>/g, '').replaceAll('&quot;', '"'), text };
}

test("Shopify's long id has all its digits", async () => {
  const { json } = await payloadShown('{"id":820982911946154508}', { provider: shopify() });
  expect(json).toBe('{\n  "id": 820982911946154508\n}');
});

test('every number is as it was sent, and the rest is as JSON.stringify indents it', async () => {
  const numbers = [
    '-9007199254740993',
    '9007199254740992',
    '1.50',
    '1e400',
    '0.12345678901234567891',
  ];
  const around = (list) =>
    `{ "id":"1","type":"a", "t":"\\u00e9\\/\\"[,:{","e":[ ],"o":{},"n":[${list},{"x":null}]}`;
  const expected = JSON.stringify(JSON.parse(around(numbers.map(() => 777))), null, 2);
  const { json } = await payloadShown(around(numbers));
  expect(json).toBe(expected.replace(/777/g, () => numbers.shift()));
});

test.each([0, 300_000])('so is that of an event in a batch with %i more bytes', async (length) => {
  const body = `{"pad":"${'x'.repeat(length)}","events":[{"id":"1","type":"a","n":820982911946154508}]}`;
  expect((await payloadShown(body, { provider: batched })).json).toContain('820982911946154508');
});

test('the page says so if it cannot tell the digits', async () => {
  const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
  const { text } = await payloadShown(`{"id":"1","type":"a","n":820982911946154508,"x":${deep}}`);
  expect(text).toContain('may be rounded');
});
