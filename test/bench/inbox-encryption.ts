// What a key costs, against the same events without one, and what changing it costs the other work.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { besideLive } from './beside-live.ts';
import { engines } from './engines.ts';
import type { Figure } from './figure.ts';
import { accept, type Build, CURRENT, drain, endpoint, fill } from './inboxes.ts';
import { race } from './rounds.ts';

const EVENTS = 4_000;
const KEPT = 100_000;

const withKeys = (encryptionKey: Buffer[]): Build => ({
  ...CURRENT,
  postgresInbox: (options) => CURRENT.postgresInbox({ ...options, encryptionKey }),
  sqliteInbox: (options) => CURRENT.sqliteInbox({ ...options, encryptionKey }),
});

export async function* measure(): AsyncGenerator<Figure> {
  const [oldKey, newKey] = [randomBytes(32), randomBytes(32)];
  for await (const { name, create } of engines()) {
    async function round(build: Build) {
      const { inbox, write, remove } = await create(build);
      const accepted = await accept(endpoint({ inbox }), EVENTS);
      const drained = await drain(inbox, EVENTS, write);
      await remove();
      return { accepted, drained };
    }
    const contenders = { plain: () => round(CURRENT), encrypted: () => round(withKeys([oldKey])) };
    const ratio = await race(contenders, 7, { warmUps: 1 });
    const work = `${name} inbox with encryption, against without`;
    for (const [what, rate] of [
      ['accepting', 'accepted'],
      ['draining', 'drained'],
    ] as const) {
      const figure = ratio('encrypted', 'plain', (result) => result[rate]);
      yield { work: `${work}: ${what}`, ...figure, atLeast: 0.85 };
    }

    const { inbox: before, address, remove } = await create(withKeys([oldKey]));
    await fill(before, KEPT);
    await drain(before, KEPT, () => {}, 100);
    const pool = new pg.Pool({ connectionString: address });
    const { postgresInbox, sqliteInbox } = withKeys([newKey, oldKey]);
    const inbox = name === 'SQLite' ? sqliteInbox({ path: address }) : postgresInbox({ pool });
    const rotating = `${name} inbox, reencrypt() of 100,000`;
    let seconds = 0;
    yield* besideLive(rotating, inbox, async () => {
      const startedAt = performance.now();
      assert.equal((await inbox.reencrypt()).events, KEPT);
      seconds = (performance.now() - startedAt) / 1000;
    });
    yield { work: rotating, value: seconds, unit: 's' };
    await pool.end().then(remove);
  }
}
