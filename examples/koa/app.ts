import type { AddressInfo } from 'node:net';
import { webhook } from '@hookonce/koa';
import { bbSign, cecursign, signclad, suresign } from '@hookonce/providers';
import Router from '@koa/router';
import Koa from 'koa';
import { markSigned } from '../ledger.ts';

const { env } = process;
const app = new Koa();

// Dispatch: Hookonce calls the handler for the type, then answers.
app.use(
  webhook({
    path: '/hooks/suresign',
    provider: suresign(),
    secret: env.SURESIGN_SECRET,
    on: { signer_completed: markSigned },
  }),
);
app.use(
  webhook({
    path: '/hooks/bb-sign',
    provider: bbSign(),
    secret: env.BB_SIGN_SECRET,
    on: { 'envelope.completed': markSigned },
  }),
);
app.use(
  webhook({
    path: '/hooks/cecursign',
    provider: cecursign(),
    secret: env.CECURSIGN_SECRET,
    on: { ENVELOPE_COMPLETED: markSigned },
  }),
);

// Attach: your own handler gets the event, and answers once the work is done.
const hook = webhook({ provider: signclad(), secret: env.SIGNCLAD_SECRET });
const router = new Router().all('/hooks/signclad', hook, async (ctx) => {
  const event = hook.event(ctx);
  if (event.type === 'document_completed') await markSigned(event);
  ctx.status = 204;
});
app.use(router.routes());

const server = app.listen(Number(env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Listening on port ${(server.address() as AddressInfo).port}`);
});
