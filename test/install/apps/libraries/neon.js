// Neon's driver speaks to PostgreSQL through a WebSocket. This bridges one to a local server.
import { once } from 'node:events';
import { connect } from 'node:net';
import { createReceiver } from '@hookonce/core';
import { signDelivery } from '@hookonce/core/testing';
import { postgresStore } from '@hookonce/postgres';
import { signclad } from '@hookonce/providers';
import { neonConfig, Pool } from '@neondatabase/serverless';
import { createWebSocketStream, WebSocketServer } from 'ws';

const url = new URL(process.argv[2]);
const bridge = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) => {
  const stream = createWebSocketStream(socket);
  stream.pipe(connect(url.port, url.hostname)).pipe(stream);
});
await once(bridge, 'listening');
neonConfig.wsProxy = () => `127.0.0.1:${bridge.address().port}`;
neonConfig.useSecureWebSocket = false;
neonConfig.pipelineConnect = false;

const store = postgresStore({ pool: new Pool({ connectionString: url.href }) });
const signing = { provider: signclad(), secret: 'secret' };
const receiver = createReceiver({ ...signing, store, namespace: 'neon' });
const delivery = signDelivery(signing);
const handler = (event) => store.once(event, (tx) => tx.query('SELECT 1'));
for (const _ of [1, 2]) console.log((await receiver.handle(delivery, handler)).body);
process.exit();
