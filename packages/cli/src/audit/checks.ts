import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JsonObject, Provider } from '@hookonce/core';
import { inspectScheme, samplePayload } from '@hookonce/core/testing';
import { secondsAgo, tamper, wrongSecret } from '../forge.ts';
import type { Outgoing, Reply } from '../post.ts';
import type { Sign } from '../sign.ts';
import { expectAccepted, expectOneRun, expectRefused, type Finding, skip } from './expectations.ts';

export interface Subject {
  provider: Provider<object>;
  secret: string;
  type: string | undefined;
  sign: Sign;
  send(delivery: Outgoing): Promise<Reply>;
}

export interface Check {
  name: string;
  fix: string;
  run(): Promise<Finding> | Finding;
}

const SKEW_SECONDS = 900;
const LARGE_BYTES = 500_000;
const SHORTEST_SIGNATURE = 20;
// Their pages say that a new secret takes effect at once, so they never send two signatures.
const WITHOUT_OVERLAP = ['suresign', 'cecursign'];

/** The checks in order. The first is a plain valid delivery, without which the rest say nothing. */
export function checksFor(subject: Subject): [Check, ...Check[]] {
  const { provider, secret, type, send } = subject;
  const { covers } = inspectScheme(provider);
  const sign: Sign = (changes) => subject.sign({ type, ...changes });
  const busyStatus = provider.retries?.when === 'on 5xx' ? 503 : 409;
  const wrong = wrongSecret(provider, secret);
  const sampleWith = (extra: string): JsonObject => ({
    ...samplePayload(provider, { type }),
    hookonce_check: extra,
  });

  async function inTurn(deliveries: Outgoing[]): Promise<Reply[]> {
    const replies = [];
    for (const delivery of deliveries) replies.push(await send(delivery));
    return replies;
  }
  const accepts = async (...deliveries: Outgoing[]): Promise<Finding> =>
    expectAccepted(await inTurn(deliveries), provider);
  const refuses = async (...deliveries: Outgoing[]): Promise<Finding> =>
    expectRefused(await inTurn(deliveries));

  function refusesAged(seconds: number): Promise<Finding> | Finding {
    if (!covers.time) return skip('the provider signs no time of sending');
    if ((provider.toleranceSeconds ?? 0) > SKEW_SECONDS)
      return skip("a retry may keep the first attempt's time");
    return refuses(sign({ timestamp: secondsAgo(seconds) }));
  }

  function sendsTwoSignatures(): boolean {
    if (WITHOUT_OVERLAP.includes(provider.name)) return false;
    // Where a scheme has no room for a second signature, a second secret adds nothing.
    const same = { id: randomUUID(), timestamp: secondsAgo(0) };
    const lengthWith = (secrets: (string | Buffer)[]): number =>
      JSON.stringify(sign({ ...same, secret: secrets }).headers).length;
    return lengthWith([secret, secret]) - lengthWith([secret]) > SHORTEST_SIGNATURE;
  }

  function indented(): Outgoing {
    const compact = sign({ payload: sampleWith('indented') }).body as string;
    return sign({ body: `${JSON.stringify(JSON.parse(compact), null, 3)}\n` });
  }

  return [
    {
      name: 'valid',
      fix: "Check the URL, the provider and the secret, then read the endpoint's log.",
      run: () => accepts(sign()),
    },
    {
      name: 'duplicate',
      fix: 'Record the event id, and answer 2xx to a copy without doing the work again.',
      async run() {
        const id = randomUUID();
        const first = await send(sign({ id }));
        // An endpoint may answer before it has recorded the event.
        await sleep(200);
        return expectOneRun([first, await send(sign({ id }))], provider, { mayBeBusy: false });
      },
    },
    {
      name: 'concurrent copies',
      fix: `Claim the event id atomically before the work, and answer other copies ${busyStatus} or 2xx.`,
      async run() {
        const copies = Array<Outgoing>(5).fill(sign());
        return expectOneRun(await Promise.all(copies.map(send)), provider, { mayBeBusy: true });
      },
    },
    {
      name: 'tampered',
      fix: 'Verify the HMAC of the raw body before anything else, and answer 401 if it differs.',
      run: () =>
        covers.body ? refuses(tamper(sign())) : skip('the provider does not sign the body'),
    },
    {
      name: 'wrong secret',
      fix: 'Compare the signature with your own HMAC, and answer 401 if it differs.',
      run: () => refuses(sign({ secret: wrong })),
    },
    {
      name: 'unsigned',
      fix: 'Answer 401 when the signature is missing. Do not skip the check.',
      run: () => refuses(sign({ signature: null })),
    },
    {
      name: 'malformed',
      fix: 'Check the length and the alphabet of a digest before comparing it, and answer 401.',
      run: () => refuses(...['', 'abcd', 'zz!'].map((signature) => sign({ signature }))),
    },
    {
      name: 'stale',
      fix: 'Answer 401 when the signed time is over five minutes old, or an old delivery can be sent again.',
      run: () => refusesAged(SKEW_SECONDS),
    },
    {
      name: 'future',
      fix: 'Apply the tolerance in both directions: compare the absolute difference.',
      run: () => refusesAged(-SKEW_SECONDS),
    },
    {
      name: 'rotation',
      fix: 'Accept a delivery when any of its signatures matches, not only the first or the last.',
      run: () =>
        sendsTwoSignatures()
          ? accepts(sign({ secret: [wrong, secret] }), sign({ secret: [secret, wrong] }))
          : skip('the provider sends one signature'),
    },
    {
      name: 'raw bytes',
      fix: 'Verify the bytes that arrived. Parsing and serialising the JSON again changes them.',
      run() {
        if (!covers.body) return skip('the provider does not sign the body');
        return provider.format?.wrap ? skip('the provider sends a form') : accepts(indented());
      },
    },
    {
      name: 'non-ASCII',
      fix: 'Verify the body as bytes, and decode it as UTF-8 afterwards.',
      run: () => accepts(sign({ payload: sampleWith('señal 署名 🖋') })),
    },
    {
      name: 'large',
      fix: 'Raise the body limit of this route and of any proxy past 500 kB, and read every chunk.',
      run: () =>
        (provider.maxBodyBytes ?? Infinity) > LARGE_BYTES
          ? accepts(sign({ payload: sampleWith('x'.repeat(LARGE_BYTES)) }))
          : skip('the provider sends small bodies'),
    },
    {
      name: 'unknown type',
      fix: 'Answer 2xx to types that you do not handle, or the provider retries them for days.',
      run: () => accepts(sign({ type: 'hookonce.unknown' })),
    },
  ];
}
