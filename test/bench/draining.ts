import { setTimeout as sleep } from 'node:timers/promises';
import { postgresInbox } from '@hookonce/postgres';
import pg from 'pg';
import { startPostgres } from '../support/servers.ts';
import type { Figure } from './figure.ts';
import { deliveryAbout, fill, NAMESPACE } from './inboxes.ts';
import { skipsWithout } from './needs.ts';
import { installRivals } from './rivals.ts';
import { inFlight, race } from './rounds.ts';

const EVENTS = 20_000;
const SUBJECTS = 5_000;
const LONGEST_ROUND_MS = 12_000;

type Write = (id: string) => Promise<unknown>;
type Stop = () => Promise<unknown>;
/** Fills a queue in a new database, and returns the way to start its workers. */
type Queue = (url: string) => Promise<(write: Write) => Promise<Stop>>;

const subjectOf = (n: number): string => String(n % SUBJECTS);
const newPool = (connectionString: string) =>
  new pg.Pool({ connectionString }).on('error', () => {});

function* jobsInBatches(): Generator<{ subject: string; payload: { id: string } }[]> {
  for (let start = 0; start < EVENTS; start += 500) {
    yield Array.from({ length: 500 }, (_, n) => {
      const subject = subjectOf(start + n);
      return { subject, payload: JSON.parse(String(deliveryAbout(subject).body)) };
    });
  }
}

const hookonce =
  (concurrency: number): Queue =>
  async (url) => {
    const pool = newPool(url);
    const inbox = postgresInbox({ pool });
    await fill(inbox, EVENTS, subjectOf);
    return async (write) => {
      const worker = inbox.work({
        namespace: NAMESPACE,
        concurrency,
        on: { '*': ({ id }) => write(id) },
      });
      return () => worker.close().then(() => pool.end());
    };
  };

const pgBoss =
  (load: NodeJS.Require, batchSize: number): Queue =>
  async (url) => {
    const boss = new (load('pg-boss').PgBoss)(url).on('error', () => {});
    await boss.start();
    await boss.createQueue('events', { policy: 'key_strict_fifo' });
    for (const jobs of jobsInBatches()) {
      await boss.insert(
        'events',
        jobs.map((job) => ({ data: job.payload, singletonKey: job.subject })),
      );
    }
    return async (write) => {
      const options = { batchSize, burstWhenBatchFull: true, pollingIntervalSeconds: 0.5 };
      await boss.work('events', options, (jobs: { data: { id: string } }[]) =>
        Promise.all(jobs.map(({ data }) => write(data.id))),
      );
      return () => boss.stop();
    };
  };

const graphileWorker =
  (load: NodeJS.Require): Queue =>
  async (url) => {
    const { Logger, makeWorkerUtils, run } = load('graphile-worker');
    const shared = { connectionString: url, logger: new Logger(() => () => {}) };
    const utils = await makeWorkerUtils(shared);
    await utils.migrate();
    for (const jobs of jobsInBatches()) {
      await utils.addJobs(
        jobs.map(({ subject, payload }) => ({ identifier: 'event', payload, queueName: subject })),
      );
    }
    await utils.release();
    return async (write) => {
      const runner = await run({
        ...shared,
        concurrency: 10,
        noHandleSignals: true,
        taskList: { event: ({ id }: { id: string }) => write(id) },
      });
      return () => runner.stop();
    };
  };

/** Events a second, from the start of the workers to the last write or the end of the round. */
async function drain(serverUrl: string, queue: Queue): Promise<number> {
  const admin = newPool(serverUrl);
  await admin.query('CREATE DATABASE round');
  const url = serverUrl.replace(/postgres$/, 'round');
  const app = newPool(url);
  await app.query('CREATE TABLE effects (id text PRIMARY KEY)');
  const start = await queue(url);
  await app.query('VACUUM ANALYZE');

  let written = 0;
  const startedAt = performance.now();
  const stop = await start(async (id) => {
    await app.query('INSERT INTO effects VALUES ($1)', [id]);
    written++;
  });
  while (written < EVENTS && performance.now() - startedAt < LONGEST_ROUND_MS) await sleep(10);
  const rate = (written * 1000) / (performance.now() - startedAt);

  await stop();
  await app.end();
  await admin.query('DROP DATABASE round WITH (FORCE)');
  await admin.end();
  return rate;
}

const noQueue: Queue = async () => async (write) => {
  let n = 0;
  const writing = inFlight(EVENTS, async () => void (await write(`evt_${n++}`)))();
  return () => writing;
};

export async function* measure(): AsyncGenerator<Figure> {
  if (skipsWithout('own postgres') || skipsWithout('Node 22')) return;
  const load = installRivals();
  const { url, stop } = await startPostgres();
  const ratio = await race(
    {
      inbox: () => drain(url, hookonce(1_000)),
      pgBoss: () => drain(url, pgBoss(load, 1_000)),
      inboxOfTen: () => drain(url, hookonce(10)),
      pgBossOfTen: () => drain(url, pgBoss(load, 10)),
      graphileWorker: () => drain(url, graphileWorker(load)),
      writes: () => drain(url, noQueue),
    },
    3,
    { warmUps: 0 },
  );
  await stop();
  yield {
    work: 'Draining 1,000 at a time, against pg-boss',
    ...ratio('inbox', 'pgBoss'),
    atLeast: 2,
  };
  yield { work: 'The writes with no queue, against that pg-boss', ...ratio('writes', 'pgBoss') };
  yield { work: 'Draining 10 at a time, against pg-boss', ...ratio('inboxOfTen', 'pgBossOfTen') };
  yield {
    work: 'Draining 10 at a time, against graphile-worker',
    ...ratio('inboxOfTen', 'graphileWorker'),
  };
}
