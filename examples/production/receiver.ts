import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import express from 'express';
import { inbox, NAMESPACE, onShutdown, pool } from './service.ts';

const hook = webhook({
  provider: signclad(),
  async tenant(req) {
    // Nothing is verified yet, so the path may hold anything.
    const id = String(req.params.tenant);
    if (!/^[\w-]{1,64}$/.test(id)) return undefined;
    const { rows } = await pool.query('SELECT secrets FROM tenants WHERE id = $1', [id]);
    return rows[0] && { id, secret: rows[0].secrets };
  },
  inbox,
  namespace: NAMESPACE,
});

const app = express();
app.post('/hooks/signclad/:tenant', hook);
app.get('/health', async (_req, res) => {
  try {
    // Not the refusals, which name tenants.
    const { counts, oldestWaitingMs = 0 } = (await inbox.stats())[NAMESPACE] ?? {};
    res.json({ waiting: counts?.waiting ?? 0, failed: counts?.failed ?? 0, oldestWaitingMs });
  } catch {
    res.sendStatus(503);
  }
});

const server = app.listen(Number(process.env.PORT ?? 3000), process.env.HOST ?? '127.0.0.1', () => {
  console.log(`Listening on port ${(server.address() as AddressInfo).port}`);
});

onShutdown(() => Promise.all([hook.close(), promisify(server.close).call(server)]));
