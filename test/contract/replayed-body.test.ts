// test/install has Vercel's own server. This host also replays in other ways.
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { webhook } from '@hookonce/core/node';
import { bbSign } from '@hookonce/providers';
import { expect, test, vi } from 'vitest';
import { eventOfSize, post, refusal, SECRET, signed } from '../support/client.ts';
import { listen } from '../support/listen.ts';

const hook = webhook({ provider: bbSign(), secret: SECRET, on: { '*'() {} }, onError() {} });

async function replayingHost(prepare = (_req) => {}, pieceBytes = 2 ** 30) {
  const { origin } = await listen(async (req, res) => {
    const body = await buffer(req);
    const replay = new PassThrough();
    for (let at = 0; at < body.length; at += pieceBytes)
      replay.write(body.subarray(at, at + pieceBytes));
    replay.end();
    req.on = (name, listener) => replay.on(name, listener);
    await prepare(req);
    await hook(req, res);
  });
  return (delivery) => post(origin, delivery);
}

test.each([2 ** 30, 1_000])(
  'a body that is replayed in pieces of %d bytes is read',
  async (size) => {
    const send = await replayingHost(undefined, size);
    expect(await send(signed(eventOfSize(300_000)))).toMatchObject({ status: 200 });
    expect(await send({ ...signed('{}'), body: '[]' })).toMatchObject(
      refusal(401, 'signature_mismatch'),
    );
    expect(await send({ ...signed('{}'), body: '' })).toMatchObject(
      refusal(401, 'signature_mismatch'),
    );
  },
);

test("the host's lazy parser is not run", async () => {
  const get = vi.fn();
  const send = await replayingHost((req) => Object.defineProperty(req, 'body', { get }));
  expect(await send(signed(eventOfSize(500)))).toMatchObject({ status: 200 });
  expect(get).not.toHaveBeenCalled();
});

const useUp = (req) => new Promise((resolve) => req.on('data', () => {}).on('end', resolve));

test('a replay that something else has read fails without a wait', async () => {
  const send = await replayingHost(useUp);
  expect(await send(signed(eventOfSize(500)))).toMatchObject(refusal(500, 'body_consumed'));
});

test('bytes that the other reader kept are used', async () => {
  const delivery = signed(eventOfSize(500));
  const send = await replayingHost(async (req) => {
    await useUp(req);
    req.body = Buffer.from(delivery.body);
  });
  expect(await send(delivery)).toMatchObject({ status: 200 });
});
