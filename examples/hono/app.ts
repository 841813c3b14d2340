import { serve } from '@hono/node-server';
import { webhook } from '@hookonce/core/fetch';
import { signclad } from '@hookonce/providers';
import { Hono } from 'hono';
import { markSigned } from '../ledger.ts';

const hook = webhook({
  provider: signclad(),
  secret: process.env.SIGNCLAD_SECRET,
  on: { document_completed: markSigned },
});

const app = new Hono().all('/hooks/signclad', (c) => hook(c.req.raw));

serve({ fetch: app.fetch, port: Number(process.env.PORT ?? 3000), hostname: '127.0.0.1' }, (info) =>
  console.log(`Listening on port ${info.port}`),
);
