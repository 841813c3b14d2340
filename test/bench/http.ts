import assert from 'node:assert/strict';
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import type { Figure } from './figure.ts';
import type { Framework, Mode } from './http-server.ts';
import { type Contender, race } from './rounds.ts';
import { eventsOfSize, freshId, KIB, stripeHeaders } from './workload.ts';

const CONNECTIONS = 32;
const REQUESTS_PER_ROUND = 4000;
const DISPATCH_TARGETS: Record<Framework, number> = { Express: 1, Koa: 1, Fastify: 1.1 };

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

async function contender(
  framework: Framework,
  mode: Mode,
  started: ChildProcess[],
): Promise<Contender> {
  const server = fork(new URL('./http-server.ts', import.meta.url), [framework, mode]);
  started.push(server);
  const [port] = await once(server, 'message');
  let sent = 0;

  return async () => {
    const requests = Array.from({ length: REQUESTS_PER_ROUND }, freshRequest);
    const startedAt = performance.now();
    await Promise.all(Array.from({ length: CONNECTIONS }, () => drain(port, requests)));
    const rate = (REQUESTS_PER_ROUND * 1000) / (performance.now() - startedAt);

    sent += REQUESTS_PER_ROUND;
    server.send('count');
    assert.deepEqual((await once(server, 'message'))[0], sent, 'Each event must be handled once.');
    return rate;
  };
}

export async function* measure(): AsyncGenerator<Figure> {
  for (const framework of Object.keys(DISPATCH_TARGETS) as Framework[]) {
    const started: ChildProcess[] = [];
    try {
      const ratio = await race(
        {
          recipe: await contender(framework, 'recipe', started),
          dispatch: await contender(framework, 'dispatch', started),
          attach: await contender(framework, 'attach', started),
        },
        21,
      );
      for (const mode of ['dispatch', 'attach'] as const) {
        const atLeast = mode === 'attach' ? 0.9 : DISPATCH_TARGETS[framework];
        const work = `${framework} ${mode}, against Stripe's recipe`;
        yield { work, ...ratio(mode, 'recipe'), atLeast };
      }
    } finally {
      for (const server of started) server.kill();
    }
  }
}
