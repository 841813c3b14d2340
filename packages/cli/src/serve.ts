import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Host, UsageError } from './command.ts';

/** Resolves to the server's origin. */
export async function listenOnLoopback(server: Server, port: number): Promise<string> {
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(({ code }) => {
    throw new UsageError(`Cannot listen on port ${port} (${code}). Choose another with --port.`);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function closeOnSignal(server: Server, host: Host): Promise<void> {
  await new Promise<void>((resolve) => {
    host.once('SIGINT', resolve);
    host.once('SIGTERM', resolve);
  });
  server.close();
  server.closeAllConnections();
}
