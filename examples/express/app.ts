import type { AddressInfo } from 'node:net';
import { webhook } from '@hookonce/express';
import { bbSign, cecursign, signclad, suresign } from '@hookonce/providers';
import express from 'express';
import { markSigned } from '../ledger.ts';

const { env } = process;
const app = express();

// Dispatch: Hookonce calls the handler for the type, then answers.
app.use(
  '/hooks/suresign',
  webhook({
    provider: suresign(),
    secret: env.SURESIGN_SECRET,
    on: { signer_completed: markSigned },
  }),
);
app.use(
  '/hooks/bb-sign',
  webhook({
    provider: bbSign(),
    secret: env.BB_SIGN_SECRET,
    on: { 'envelope.completed': markSigned },
  }),
);
app.use(
  '/hooks/cecursign',
  webhook({
    provider: cecursign(),
    secret: env.CECURSIGN_SECRET,
    on: { ENVELOPE_COMPLETED: markSigned },
  }),
);

// Attach: your own handler gets the event, and answers once the work is done.
const hook = webhook({ provider: signclad(), secret: env.SIGNCLAD_SECRET });
app.use('/hooks/signclad', hook, async (req, res) => {
  const event = hook.event(req);
  if (event.type === 'document_completed') await markSigned(event);
  res.sendStatus(204);
});

// The parser for the rest of the app comes after the webhooks.
app.use(express.json());

const server = app.listen(Number(env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Listening on port ${(server.address() as AddressInfo).port}`);
});
