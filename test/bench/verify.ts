import { createHmac, timingSafeEqual } from 'node:crypto';
import { createReceiver } from '@hookonce/core';
import { stripe } from '@hookonce/providers';
import * as octokit from '@octokit/webhooks-methods';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import type { Figure } from './figure.ts';
import { race, repeating } from './rounds.ts';
import { eventsOfSize, freshId, KIB, MIB, SECRET, stripeHeaders } from './workload.ts';

const SIZES = [
  { label: '1 KiB', bytes: KIB, calls: 3000, overStripe: 1.05, overFloor: 0.9 },
  { label: '16 KiB', bytes: 16 * KIB, calls: 300, overStripe: 1, overFloor: 0.95 },
  { label: '1 MiB', bytes: MIB, calls: 6, overStripe: 1, overFloor: 0.95 },
];

/** The least that any verifier does: a header check, createHmac, timingSafeEqual, JSON.parse. */
function floor(header: string, body: Buffer): unknown {
  const [, t, digest = ''] = /^t=(\d+),v1=([0-9a-f]{64})$/.exec(header) ?? [];
  if (!(Math.abs(Date.now() / 1000 - Number(t)) <= 300)) return undefined;
  const expected = createHmac('sha256', SECRET).update(`${t}.`).update(body).digest();
  return timingSafeEqual(expected, Buffer.from(digest, 'hex')) && JSON.parse(body.toString());
}

export async function* measure(): AsyncGenerator<Figure> {
  const receiver = createReceiver({ provider: stripe(), secret: SECRET });
  const standard = new Webhook(SECRET);

  for (const { label, bytes, calls, overStripe, overFloor } of SIZES) {
    const id = freshId();
    const text = eventsOfSize(bytes)(id);
    const body = Buffer.from(text);
    const headers = stripeHeaders(text);
    const header = headers['stripe-signature'] as string;
    const now = new Date();
    const standardHeaders = {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': standard.sign(id, now, text),
    };
    const githubHeader = await octokit.sign(SECRET, text);
    const viaOctokit = async (): Promise<unknown> => {
      const decoded = body.toString();
      return (await octokit.verify(SECRET, decoded, githubHeader)) && JSON.parse(decoded);
    };
    const hasId = (event: unknown): boolean => (event as { id: string }).id === id;

    const ratio = await race(
      {
        hookonce: repeating(
          calls,
          () => receiver.verify({ headers, body }),
          (result) => result.ok && hasId(result.event),
        ),
        floor: repeating(calls, () => floor(header, body), hasId),
        stripe: repeating(calls, () => Stripe.webhooks.constructEvent(body, header, SECRET), hasId),
        standard: repeating(calls, () => standard.verify(body, standardHeaders), hasId),
        octokit: repeating(calls, viaOctokit, hasId),
      },
      25,
    );
    const work = `Verify ${label}, against`;
    yield { work: `${work} stripe`, ...ratio('hookonce', 'stripe'), atLeast: overStripe };
    yield { work: `${work} the floor`, ...ratio('hookonce', 'floor'), atLeast: overFloor };
    yield { work: `${work} standardwebhooks`, ...ratio('hookonce', 'standard') };
    yield { work: `${work} octokit`, ...ratio('hookonce', 'octokit') };
  }
  yield* measureSpreadOut();
}

/** Events of one second share the text of their time. These do not. */
async function* measureSpreadOut(): AsyncGenerator<Figure> {
  const receiver = createReceiver({ provider: stripe(), secret: SECRET });
  const requests = ['1790000000', '1790000001'].map((created) => {
    const text = eventsOfSize(KIB)(freshId()).replace('1790000000', created);
    return { headers: stripeHeaders(text), body: Buffer.from(text) };
  });
  let turn = 0;
  const next = () => requests[turn++ % 2] as (typeof requests)[number];
  function viaStripe(): unknown {
    const { headers, body } = next();
    return Stripe.webhooks.constructEvent(body, headers['stripe-signature'] as string, SECRET);
  }
  const hookonce = repeating(
    3000,
    () => receiver.verify(next()),
    ({ ok }) => ok,
  );
  const ratio = await race({ hookonce, stripe: repeating(3000, viaStripe, Boolean) }, 25);
  const work = 'Verify 1 KiB, each of another second, against stripe';
  yield { work, ...ratio('hookonce', 'stripe') };
}
