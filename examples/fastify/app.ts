import type { AddressInfo } from 'node:net';
import { webhook } from '@hookonce/fastify';
import { bbSign, cecursign, signclad, suresign } from '@hookonce/providers';
import fastify from 'fastify';
import { markSigned } from '../ledger.ts';

const { env } = process;
const app = fastify();

// Dispatch: Hookonce calls the handler for the type, then answers.
app.register(
  webhook({
    path: '/hooks/suresign',
    provider: suresign(),
    secret: env.SURESIGN_SECRET,
    on: { signer_completed: markSigned },
  }),
);
app.register(
  webhook({
    path: '/hooks/bb-sign',
    provider: bbSign(),
    secret: env.BB_SIGN_SECRET,
    on: { 'envelope.completed': markSigned },
  }),
);
app.register(
  webhook({
    path: '/hooks/cecursign',
    provider: cecursign(),
    secret: env.CECURSIGN_SECRET,
    on: { ENVELOPE_COMPLETED: markSigned },
  }),
);

// Attach: your own handler gets the event, and answers once the work is done.
const hook = webhook({
  path: '/hooks/signclad',
  provider: signclad(),
  secret: env.SIGNCLAD_SECRET,
  async handler(request, reply) {
    const event = hook.event(request);
    if (event.type === 'document_completed') await markSigned(event);
    reply.code(204);
  },
});
app.register(hook);

await app.listen({ port: Number(env.PORT ?? 3000), host: '127.0.0.1' });
console.log(`Listening on port ${(app.server.address() as AddressInfo).port}`);
