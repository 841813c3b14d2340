import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { webhook } from '@hookonce/core/node';
import { signclad } from '@hookonce/providers';
import { markSigned } from '../ledger.ts';

const hook = webhook({
  provider: signclad(),
  secret: process.env.SIGNCLAD_SECRET,
  on: { document_completed: markSigned },
});

const server = createServer((req, res) => {
  if (req.url === '/hooks/signclad') hook(req, res);
  else res.writeHead(404).end();
});

server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Listening on port ${(server.address() as AddressInfo).port}`);
});
