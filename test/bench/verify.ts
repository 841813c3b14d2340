// `receiver.verify()` with `stripe()`, against each library's own verify and parse.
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
}
