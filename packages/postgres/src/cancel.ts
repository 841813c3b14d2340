import { connect } from 'node:net';
import type { PoolClient } from 'pg';

const CANCEL_REQUEST_CODE = 80_877_102;
const TIMEOUT_MS = 250;

type Backend = { host: string; port: number; processID?: number; secretKey?: number };

/**
 * Asks the server to stop what this client is running. Closing the socket is not enough: a backend
 * that waits for a lock does not notice, and keeps its place among `max_connections`. pg has no
 * public call for this, and a pooler needs the request to come while the client is connected.
 */
export function cancelStatement(client: PoolClient): Promise<void> {
  const { host, port, processID, secretKey } = client as unknown as Backend;
  if (typeof processID !== 'number' || typeof secretKey !== 'number') return Promise.resolve();
  const request = Buffer.alloc(16);
  for (const [index, word] of [16, CANCEL_REQUEST_CODE, processID, secretKey].entries()) {
    request.writeInt32BE(word, index * 4);
  }
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const address = host.startsWith('/') ? { path: `${host}/.s.PGSQL.${port}` } : { host, port };
    connect({ ...address, signal })
      .on('error', () => {})
      .on('close', () => resolve())
      .resume()
      .write(request);
  });
}
