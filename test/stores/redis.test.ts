import { redisStore } from '@hookonce/redis';
import { Cluster, Redis } from 'ioredis';
import { createClient, createCluster, RESP_TYPES } from 'redis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { anyRedis, startRedis, startRedisCluster } from '../support/servers.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { endpoint, eventually, newKey, storeContract } from './contract.ts';

const ignore = () => {};
const close = (client) => ('EVAL' in client ? client.destroy() : client.disconnect());

const CLIENTS = {
  ioredis: async (url) => new Redis(url).on('error', ignore),
  'node-redis': (url) => createClient({ url }).on('error', ignore).connect(),
};

const TUNED_CLIENTS = {
  'ioredis with pipelining and numbers as text': async (url) =>
    new Redis(url, { enableAutoPipelining: true, stringNumbers: true, keyPrefix: 'app:' }),
  'node-redis with a cache and text as bytes': (url) =>
    createClient({
      url,
      RESP: 3,
      clientSideCache: {},
      commandOptions: { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } },
    }).connect(),
};

const CLUSTER_CLIENTS = {
  ioredis: async (url) => new Cluster([url]),
  'node-redis': (url) => createCluster({ rootNodes: [{ url }] }).connect(),
};

function contractOnEach(clients, start) {
  let server: Awaited<ReturnType<typeof anyRedis>>;
  beforeAll(async () => {
    server = await start();
    return () => server.stop();
  });
  describe.each(Object.entries(clients))('%s', (_name, connect) => {
    let client: Redis;
    beforeAll(async () => {
      client = await connect(server.url);
    });
    afterAll(() => close(client));
    storeContract(() => redisStore({ client, prefix: server.name }));
  });
  return () => server;
}

describeWith(['redis'], 'the Redis store', () => {
  const server = contractOnEach({ ...CLIENTS, ...TUNED_CLIENTS }, anyRedis);

  test('stored format, version 1: one key that always expires', async () => {
    const client = new Redis(server().url);
    onTestFinished(() => client.disconnect());
    const store = redisStore({ client });
    const key = `${server().name}::evt`;
    const stored = async () => [
      await client.get(`hookonce:${key}`),
      Math.ceil((await client.pttl(`hookonce:${key}`)) / 60_000),
    ];
    await store.claim(key, 'token', 60_000);
    expect(await stored()).toEqual(['claim:token', 1]);
    await store.renew(key, 'token', 120_000);
    expect(await stored()).toEqual(['claim:token', 2]);
    await store.complete(key, 180_000);
    expect(await stored()).toEqual(['done', 3]);
  });
});

describeWith(['own redis'], 'the Redis store on a cluster of three', () => {
  contractOnEach(CLUSTER_CLIENTS, startRedisCluster);
});

describeWith(['own redis'], 'the Redis store through a crash', () => {
  test.each(Object.entries(CLIENTS))('%s answers 503, then carries on', async (_name, connect) => {
    const server = await startRedis({ durable: true });
    const client = await connect(server.url);
    onTestFinished(() => server.stop());
    onTestFinished(() => close(client));
    const store = redisStore({ client });
    const [held, finished] = [newKey(), newKey()];
    await store.claim(held, 'a', 60_000);
    await store.renew(held, 'a', 60_000);
    await store.complete(finished, 60_000);

    await server.crash();
    const { deliver } = endpoint(store, { storeTimeoutMs: 300 });
    const handler = vi.fn();
    expect(await deliver(handler)).toBe('503 store_unavailable');
    expect(handler).not.toHaveBeenCalled();

    await server.restart();
    await eventually(async () => expect(await store.claim(finished, 'b', 60_000)).toBe('done'));
    expect(await store.renew(held, 'a', 60_000)).toBe(true);
    await eventually(async () => expect(await deliver(handler)).toMatch(/^200/));
    expect(handler).toHaveBeenCalledOnce();
  });
});

test('redisStore() refuses what is not a client', () => {
  for (const client of [undefined, 'redis://example.com', {}, Promise.resolve()]) {
    expect(() => redisStore({ client })).toThrow(/must be an ioredis or node-redis client/);
  }
});
