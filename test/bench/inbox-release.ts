// The inbox against the last release that wrote format 1, with four events for each subject. Bytes are
// for accepting and then running an event. They include its body, and on PostgreSQL a VACUUM.
import { canHaveRelease, importReleased } from '../support/released.ts';
import { type Engine, engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { accept, type Build, CURRENT, drain, endpoint } from './inboxes.ts';
import { race } from './rounds.ts';

const EVENTS = 10_000;

const TARGETS = {
  PostgreSQL: { accepting: 0.9, draining: 1.3 },
  SQLite: { accepting: 1, draining: 1 },
};

async function speedOf(engine: Engine, build: Build, count = EVENTS) {
  const { inbox, write, tidy, remove } = await engine.create(build);
  const accepting = await accept(endpoint({ inbox }, build), count);
  await tidy();
  const draining = await drain(inbox, count, write);
  await remove();
  return { accepting, draining };
}

/** The handler writes nothing, so that all the bytes are the inbox's. */
async function bytesOf(engine: Engine, build: Build) {
  const { inbox, weigh, remove } = await engine.create(build);
  const bytes = await weigh(async () => {
    await accept(endpoint({ inbox }, build), EVENTS);
    await drain(inbox, EVENTS, () => {});
  });
  await remove();
  return bytes;
}

export async function* measure(): AsyncGenerator<Figure> {
  if (!canHaveRelease()) return console.error("Skipped a benchmark that needs git's history.");
  const packages = (['core', 'providers', 'postgres', 'sqlite'] as const).map(importReleased);
  const released: Build = Object.assign({}, ...(await Promise.all(packages)));

  for await (const engine of engines()) {
    const { name } = engine;
    // First, since it also warms both up.
    const [now, before] = [await bytesOf(engine, CURRENT), await bytesOf(engine, released)];
    const ratio = await race(
      { now: () => speedOf(engine, CURRENT), before: () => speedOf(engine, released) },
      9,
      { warmUps: 0 },
    );
    for (const step of ['accepting', 'draining'] as const) {
      yield {
        work: `${name} inbox ${step}, against format 1`,
        ...ratio('now', 'before', (rates) => rates[step]),
        atLeast: TARGETS[name][step],
      };
    }
    for (const [kind, where] of [
      ['log', 'in the write-ahead log'],
      ['disk', 'on disk'],
    ] as const) {
      const each = Math.round(now[kind] / EVENTS).toLocaleString('en');
      yield {
        work: `${name} inbox, bytes ${where} (${each} for each event)`,
        value: now[kind] / before[kind],
        unit: 'x',
        atMost: 0.8,
      };
    }
  }
}
