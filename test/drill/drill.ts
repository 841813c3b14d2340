import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type OwnServer, startPostgres, startRedis } from '../support/servers.ts';
import { Member } from './member.ts';
import { CRASH_POINTS, type CrashPoint, type ScenarioName } from './protocol.ts';
import { seeded } from './random.ts';
import { SCENARIOS } from './scenarios.ts';
import { Sender } from './sender.ts';

export interface Plan {
  events: number;
  kills: number;
  seed: number;
}

export interface Report {
  sent: number;
  deliveries: number;
  kills: number;
  /** Crashes of Redis or PostgreSQL. */
  restarts: number;
  acknowledged: number;
  /** Acknowledged, and never written. */
  lost: number;
  /** Written more than once. */
  doubled: number;
}

const RECEIVERS = 2;
const WAVES_PER_CYCLE = 10;
const RESTART_WAVE = 1;
const ROTATION_WAVE = 2;

export async function runDrill(scenario: ScenarioName, plan: Plan): Promise<Report> {
  const { needs, workers, ledger } = SCENARIOS[scenario];
  const directory = mkdtempSync(join(tmpdir(), 'hookonce-'));
  const redis = needs.includes('own redis') ? await startRedis({ durable: true }) : undefined;
  const postgres = needs.includes('own postgres') ? await startPostgres() : undefined;
  const servers = [redis, postgres].filter((server) => server !== undefined);
  const place = {
    scenario,
    secretFile: join(directory, 'secret'),
    ledgerFile: join(directory, 'ledger'),
    redisUrl: redis?.url ?? '',
    postgresUrl: postgres?.url ?? '',
  };
  const members = Array.from(
    { length: RECEIVERS + workers },
    (_, n) => new Member({ ...place, role: n < RECEIVERS ? 'receiver' : 'worker' }),
  );
  const ports = () => members.flatMap((member) => member.port ?? []);
  const sender = new Sender(plan.seed, place.secretFile, ports);

  try {
    await ledger.create(place);
    await Promise.all(members.map((member) => member.start()));
    const counts = await sendInWaves(plan, sender, members, servers);
    return { ...counts, ...tally(sender, await ledger.read(place)) };
  } finally {
    sender.close();
    await Promise.all(members.map((member) => member.kill())).finally(async () => {
      await Promise.all(servers.map((server) => server.stop()));
      rmSync(directory, { recursive: true });
    });
  }
}

/** One wave of events for each kill, so that every kill comes under load. */
async function sendInWaves(plan: Plan, sender: Sender, members: Member[], servers: OwnServer[]) {
  const random = seeded(String(plan.seed));
  const counts = { sent: 0, kills: 0, restarts: 0 };

  for (let wave = 0; wave < plan.kills; wave++) {
    const size = Math.round((plan.events * (wave + 1)) / plan.kills) - counts.sent;
    const victim = members[wave % members.length] as Member;
    await victim.doom({
      point: CRASH_POINTS[wave % CRASH_POINTS.length] as CrashPoint,
      passes: Math.floor((random() * size) / 4),
    });

    const sent = Promise.all(Array.from({ length: size }, () => sender.send(`e${counts.sent++}`)));
    await Promise.race([victim.exited, sent]);
    await victim.kill();
    counts.kills++;

    const crashing = wave % WAVES_PER_CYCLE === RESTART_WAVE ? servers : [];
    counts.restarts += crashing.length;
    await Promise.all([
      sent,
      victim.start(),
      ...crashing.map((server) => server.restart()),
      wave % WAVES_PER_CYCLE === ROTATION_WAVE && sender.rotateSecret(),
    ]);
  }
  return counts;
}

function tally({ acknowledged, deliveries }: Sender, written: string[]) {
  const writes = new Map<string, number>();
  for (const id of written) writes.set(id, (writes.get(id) ?? 0) + 1);
  return {
    deliveries,
    acknowledged: acknowledged.size,
    lost: [...acknowledged].filter((id) => !writes.has(id)).length,
    doubled: [...writes.values()].filter((count) => count > 1).length,
  };
}
