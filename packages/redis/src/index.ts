import type { Store } from '@hookonce/core';
import { aName, checkOptions, required, storeKey } from '@hookonce/core/toolkit';
import { aClient, commandsOf, type RedisClient } from './client.ts';

export type { RedisClient };

export interface RedisStoreOptions {
  /** A client or cluster of ioredis or node-redis. You connect it and close it. */
  client: RedisClient;
  /** Goes before every key. Default `'hookonce:'`. */
  prefix?: string;
}

// Stored format, version 1.
const DONE = 'done';
const claimBy = (token: string): string => `claim:${token}`;

const ifValueIs = (action: string): string =>
  `if redis.call('GET', KEYS[1]) == ARGV[1] then return ${action} end return 0`;

// Not a plain GET, which a client may answer from its cache or from a replica that lags.
const MATCH = ifValueIs('1');
const EXTEND = ifValueIs("redis.call('PEXPIRE', KEYS[1], ARGV[2])");
const DELETE = ifValueIs("redis.call('DEL', KEYS[1])");

/**
 * A store on Redis or Redis Cluster, with one expiring key for each event.
 *
 * @example
 * const store = redisStore({ client: new Redis(process.env.REDIS_URL) });
 * webhook({ provider, secret, store, namespace: 'contracts' });
 */
export function redisStore(options: RedisStoreOptions): Store {
  checkOptions('redisStore()', options, { client: required(aClient), prefix: aName });
  const { client, prefix = 'hookonce:' } = options;
  const { set, setIfAbsent, evaluate } = commandsOf(client);
  const prefixed = (key: string): string => prefix + storeKey(key);
  const acted = async (script: string, key: string, ...args: string[]): Promise<boolean> =>
    Number(await evaluate(script, prefixed(key), ...args)) === 1;

  return {
    async claim(key, token, leaseMs) {
      if (await setIfAbsent(prefixed(key), claimBy(token), leaseMs)) return 'claimed';
      // If the key has gone in between, "in flight" costs the sender one more retry.
      return (await acted(MATCH, key, DONE)) ? 'done' : 'in_flight';
    },
    renew: (key, token, leaseMs) => acted(EXTEND, key, claimBy(token), String(leaseMs)),
    async complete(key, retentionMs) {
      await set(prefixed(key), DONE, retentionMs);
    },
    async release(key, token) {
      await acted(DELETE, key, claimBy(token));
    },
    async forget(key) {
      await acted(DELETE, key, DONE);
    },
  };
}
