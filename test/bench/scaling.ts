// The speed of a large case against that of a small one.
import assert from 'node:assert/strict';
import { createReceiver, type ErrorCode } from '@hookonce/core';
import { stripe } from '@hookonce/providers';
import type { Figure } from './figure.ts';
import { type Contender, race, repeating } from './rounds.ts';
import {
  eventsOfSize,
  freshId,
  fullMemoryStore,
  KIB,
  MIB,
  SECRET,
  stripeHeaders,
} from './workload.ts';

const options = { provider: stripe(), secret: SECRET };
const receiver = createReceiver(options);

function refusing(bytes: number, signature: string, code: ErrorCode): Contender {
  const text = eventsOfSize(bytes)(freshId());
  const headers = { ...stripeHeaders(text), 'stripe-signature': signature };
  const request = { headers, body: Buffer.from(text) };
  return repeating(
    3000,
    () => receiver.verify(request),
    (result) => !result.ok && result.error.code === code,
  );
}

/** Bytes per second. */
function verifying(bytes: number): Contender {
  const text = eventsOfSize(bytes)(freshId());
  const request = { headers: stripeHeaders(text), body: Buffer.from(text) };
  const calls = repeating(
    (20 * MIB) / bytes,
    () => receiver.verify(request),
    ({ ok }) => ok,
  );
  return async () => (await calls()) * bytes;
}

function handling(records: number): Contender {
  const { handle } = createReceiver({
    ...options,
    store: fullMemoryStore(records),
    namespace: 'n',
  });
  const eventWith = eventsOfSize(KIB);
  return async () => {
    const requests = Array.from({ length: 10_000 }, () => {
      const text = eventWith(freshId());
      return { headers: stripeHeaders(text), body: Buffer.from(text) };
    });
    const startedAt = performance.now();
    for (const request of requests) {
      assert.equal((await handle(request, () => {})).body, '{"status":"processed"}');
    }
    return requests.length / (performance.now() - startedAt);
  };
}

export async function* measure(): AsyncGenerator<Figure> {
  const refusals = [
    ['stale', `t=1,v1=${'0'.repeat(64)}`, 'timestamp_out_of_range'],
    ['malformed', 't=1,v1=zz', 'signature_malformed'],
  ] as const;
  for (const [name, signature, code] of refusals) {
    const [small, large] = [refusing(KIB, signature, code), refusing(10 * MIB, signature, code)];
    const ratio = await race({ small, large }, 21);
    const work = `Refuse a ${name} header, 10 MiB against 1 KiB`;
    yield { work, ...ratio('large', 'small'), atLeast: 0.9 };
  }

  const bySize = await race({ small: verifying(MIB), large: verifying(10 * MIB) }, 15);
  yield { work: 'Bytes verified, 10 MiB against 1 MiB', ...bySize('large', 'small'), atLeast: 0.9 };

  const byCount = await race({ few: handling(100_000), many: handling(1_000_000) }, 15);
  const work = 'Deliveries, memory store of 1,000,000 against 100,000';
  yield { work, ...byCount('many', 'few'), atLeast: 0.9 };
}
