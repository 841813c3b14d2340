import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { webhook } from '@hookonce/express';
import express from 'express';
import { inbox, onShutdown, PROVIDERS, pool } from './service.ts';

const app = express();

const hooks = PROVIDERS.map((provider) => {
  const hook = webhook({
    provider,
    async tenant(req) {
      // Nothing is verified yet, so the path may hold anything.
      const id = String(req.params.tenant);
      if (!/^[\w-]{1,64}$/.test(id)) return undefined;
      const { rows } = await pool.query(
        'SELECT secrets FROM tenants WHERE (id, provider) = ($1, $2)',
        [id, provider.name],
      );
      return rows[0] && { id, secret: rows[0].secrets };
    },
    inbox,
    namespace: provider.name,
  });
  app.post(`/hooks/${provider.name}/:tenant`, hook);
  return hook;
});

app.get('/health', async (_req, res) => {
  try {
    // Not the refusals, which name tenants.
    const rows = Object.entries(await inbox.stats()).map(([name, { counts, oldestWaitingMs }]) => [
      name,
      { counts, oldestWaitingMs },
    ]);
    res.json(Object.fromEntries(rows));
  } catch {
    res.sendStatus(503);
  }
});

const server = app.listen(Number(process.env.PORT ?? 3000), process.env.HOST ?? '127.0.0.1', () => {
  console.log(`Listening on port ${(server.address() as AddressInfo).port}`);
});

// Here, and not in the worker, so that it can tell of a worker's death.
const watcher = inbox.watch({
  onProblem: (problem) => console.error('Problem:', JSON.stringify(problem)),
  onResolved: ({ key }) => console.error('Resolved:', key),
});

onShutdown(() =>
  Promise.all([
    watcher.close(),
    ...hooks.map((hook) => hook.close()),
    promisify(server.close).call(server),
  ]),
);
