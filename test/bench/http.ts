// 1 KiB events from another process into a full memory store, against `constructEvent` behind each
// framework's raw body parser. The handlers do nothing.
import assert from 'node:assert/strict';
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import type { Figure } from './figure.ts';
import type { Framework, Mode } from './http-server.ts';
import { type Contender, race } from './rounds.ts';
import { eventsOfSize, freshId, KIB, stripeHeaders } from './workload.ts';

const FRAMEWORKS: Framework[] = ['Express', 'Koa', 'Fastify'];
const isNode20 = process.versions.node.startsWith('20.');
// One connection shows whether throughput was bought with latency.
const LOADS = [
  { connections: 32, requests: 4000, dispatch: isNode20 ? 1.05 : 1.2, attach: isNode20 ? 1 : 1.1 },
  { connections: 1, requests: 1500, dispatch: 0.9, attach: 0.9 },
];

type Load = (typeof LOADS)[number];

const eventWith = eventsOfSize(KIB);

function freshRequest(): Buffer {
  const body = eventWith(freshId());
  const headers = Object.entries(stripeHeaders(body)).map(([name, value]) => `${name}: ${value}`);
  return Buffer.from(['POST /hook HTTP/1.1', ...headers, '', body].join('\r\n'));
}

// Bare sockets and ready-made requests, so that the server is the slower side.
function drain(port: number, requests: Buffer[]): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
    let response = '';
    function sendNext(): void {
      const request = requests.pop();
      response = '';
      if (request) socket.write(request);
      else socket.end(resolve);
    }
    socket.setTimeout(10_000, () => socket.destroy(new Error('The server stopped answering.')));
    socket.on('error', reject).on('connect', sendNext);
    socket.on('data', (chunk: string) => {
      response += chunk;
      if (!response.endsWith('}')) return;
      if (response.startsWith('HTTP/1.1 200')) sendNext();
      else socket.destroy(new Error(`Unexpected answer: ${response}`));
    });
  });
}

async function startServer(
  framework: Framework,
  mode: Mode,
  started: ChildProcess[],
): Promise<(load: Load) => Contender> {
  const server = fork(new URL('./http-server.ts', import.meta.url), [framework, mode]);
  started.push(server);
  const [port] = await once(server, 'message');
  let sent = 0;

  return (load) => async () => {
    const requests = Array.from({ length: load.requests }, freshRequest);
    const startedAt = performance.now();
    await Promise.all(Array.from({ length: load.connections }, () => drain(port, requests)));
    const rate = (load.requests * 1000) / (performance.now() - startedAt);

    sent += load.requests;
    server.send('count');
    assert.deepEqual((await once(server, 'message'))[0], sent, 'Each event must be handled once.');
    return rate;
  };
}

export async function* measure(): AsyncGenerator<Figure> {
  for (const framework of FRAMEWORKS) {
    const started: ChildProcess[] = [];
    try {
      const recipe = await startServer(framework, 'recipe', started);
      const dispatch = await startServer(framework, 'dispatch', started);
      const attach = await startServer(framework, 'attach', started);
      for (const load of LOADS) {
        const ratio = await race(
          { recipe: recipe(load), dispatch: dispatch(load), attach: attach(load) },
          21,
        );
        const connections =
          load.connections === 1 ? '1 connection' : `${load.connections} connections`;
        for (const mode of ['dispatch', 'attach'] as const) {
          const work = `${framework} ${mode}, ${connections}, against Stripe's example`;
          yield { work, ...ratio(mode, 'recipe'), atLeast: load[mode] };
        }
      }
    } finally {
      for (const server of started) server.kill();
    }
  }
}
