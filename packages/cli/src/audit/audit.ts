import type { Provider } from '@hookonce/core';
import { post, type Target } from '../post.ts';
import { signerFor } from '../sign.ts';
import { type Check, checksFor } from './checks.ts';
import { type Finding, finding, skip } from './expectations.ts';

export interface Row extends Finding {
  name: string;
}

/** Runs every check against the target. `target.timeoutMs` is how long the provider waits. */
export async function audit(
  target: Target,
  provider: Provider<object>,
  type: string | undefined,
): Promise<Row[]> {
  let slowestMs = 0;
  const [valid, ...others] = checksFor({
    provider,
    type,
    secret: target.secret,
    sign: signerFor(target, provider),
    async send(delivery) {
      const reply = await post(target, delivery);
      slowestMs = Math.max(slowestMs, reply.durationMs);
      return reply;
    },
  });

  const first = await runCheck(valid);
  const rows = [first];
  // An endpoint that refuses everything would otherwise pass every check for a refusal.
  const unproven = skip('needs a valid delivery to pass');
  for (const check of others) {
    rows.push(first.result === 'pass' ? await runCheck(check) : { name: check.name, ...unproven });
  }

  // A timer can fire a little early by this clock.
  const inTime = slowestMs < target.timeoutMs * 0.99;
  const detail = `slowest ${slowestMs} ms, limit ${target.timeoutMs} ms`;
  const timing = finding(
    inTime,
    detail,
    'Keep the event in an inbox or a queue, answer, and work afterwards.',
  );
  return [
    ...rows,
    { name: 'answer time', ...(inTime && first.result === 'fail' ? unproven : timing) },
  ];
}

async function runCheck({ name, fix, run }: Check): Promise<Row> {
  const found = await run();
  return { name, ...found, fix: found.result === 'fail' ? (found.fix ?? fix) : undefined };
}
