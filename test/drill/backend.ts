import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import pg from 'pg';
import { faultyLink } from '../support/faulty-link.ts';
import { startPostgres, startRedis } from '../support/servers.ts';

/** A database server, with the ways in which the drill makes it fail. */
export interface Backend {
  url: string;
  /** Crashes it, so that it has to recover from its log. */
  restart(): Promise<void>;
  /** Ends every connection from the server's side, several times over. */
  terminateConnections(): Promise<void>;
  /** The open connections carry nothing from now on. New ones work. */
  silence(): void;
  stop(): Promise<void>;
}

const TERMINATIONS = 5;

const TERMINATE = {
  async postgres(url: string): Promise<void> {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()`);
    await client.end();
  },
  async redis(url: string): Promise<void> {
    const client = new Redis(url);
    await client.call('CLIENT', 'KILL', 'TYPE', 'normal');
    client.disconnect();
  },
};

export async function startBackend(kind: keyof typeof TERMINATE): Promise<Backend> {
  const server = await (kind === 'redis' ? startRedis({ durable: true }) : startPostgres());
  const link = await faultyLink(server.url);
  return {
    url: link.url,
    restart: () => server.restart(),
    async terminateConnections() {
      for (let n = 0; n < TERMINATIONS; n++)
        await TERMINATE[kind](server.url).then(() => sleep(20));
    },
    silence: link.silence,
    async stop() {
      link.close();
      await server.stop();
    },
  };
}
