import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { webhook } from '@hookonce/core/node';
import { suresign } from '@hookonce/providers';
import { APPS, startWorker } from './apps.ts';
import type { Assignment, CrashPoint, Doom } from './protocol.ts';

const assignment: Assignment = JSON.parse(process.argv[2] as string);
let doom: Doom | undefined;

function pass(point: CrashPoint): void {
  if (doom?.point === point && doom.passes-- === 0) process.kill(process.pid, 'SIGKILL');
}

async function startReceiver(): Promise<number> {
  const { store, handle } = await APPS[assignment.scenario](assignment, pass);
  const hook = webhook({
    provider: suresign(),
    secret: () => readFileSync(assignment.secretFile, 'utf8'),
    store,
    namespace: 'drill',
    leaseMs: 500,
    // Above the usual 16 connections, and below a burst.
    maxInFlight: 20,
    onError() {},
    on: {
      async signer_completed(event) {
        await handle(event);
        pass('before the record');
      },
    },
  });
  const server = createServer(hook).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}

process.on('disconnect', () => process.exit());
process.on('message', (message: Doom) => {
  process.send?.({}, () => {
    doom = message;
  });
});
const start = assignment.role === 'receiver' ? startReceiver() : startWorker(assignment, pass);
process.send?.({ port: await start });
