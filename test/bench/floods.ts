// Forged uploads to a `node:http` server with a 128 MB heap, which must also accept a genuine
// delivery every 20 ms.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Figure } from './figure.ts';
import {
  eventsOfSize,
  freshId,
  KIB,
  MIB,
  SECRET,
  stripeHeaders,
  stripeSignature,
} from './workload.ts';

const LIMIT = 10 * MIB;
const HOLD_MS = 2_000;

function upload(port: number, framing: string): Socket {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  const signature = `stripe-signature: ${stripeSignature(SECRET)}`;
  socket.write(`POST /stripe HTTP/1.1\r\nhost: localhost\r\n${signature}\r\n${framing}\r\n\r\n`);
  return socket.resume();
}

async function manyUploads(port: number): Promise<void> {
  const oneByteShort = Buffer.alloc(LIMIT - 1);
  const sockets = Array.from({ length: 300 }, () => upload(port, `content-length: ${LIMIT}`));
  await Promise.all(
    sockets.map((socket) => new Promise((sent) => socket.write(oneByteShort, sent))),
  );
  await sleep(HOLD_MS);
  for (const socket of sockets) socket.destroy();
}

async function tinyChunks(port: number): Promise<void> {
  const socket = upload(port, 'transfer-encoding: chunked');
  socket.write(`${'1\r\nx\r\n'.repeat(LIMIT)}0\r\n\r\n`);
  // 408 if the upload outlasts `bodyTimeoutMs`.
  assert.match(String(await once(socket, 'data')), /^HTTP\/1.1 40[18]/);
  socket.destroy();
}

/** Bodies far past each limit on unverified content, and just inside it. */
async function costlyBodies(port: number): Promise<void> {
  const fill = (piece: string, limit = LIMIT): string => piece.repeat((limit - KIB) / piece.length);
  const keys = Array.from({ length: 99_000 }, (_, n) => `"${String(n).padEnd(90, 'k')}":1.5`);
  const texts = [fill('['), `{"a":[${fill('{},')}0]}`, `{${keys}}`, `{"a":"${fill('\\u00e9')}"}`];
  const part = (name: string, value: string): string =>
    `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;
  const [json, form] = ['application/json', 'application/x-www-form-urlencoded'];
  const multipart = 'multipart/form-data; boundary=b';
  const requests = [
    ...texts.flatMap((text) => [
      ['signwell', json, text],
      ['signclad', json, text],
      ['dropbox-sign', multipart, `${part('json', text.slice(0, MIB - KIB))}--b--`],
    ]),
    ['dropbox-sign', multipart, `${fill(part('a', ''), MIB)}--b--`],
    ['dropbox-sign', form, fill('a&', MIB)],
    ['dropbox-sign', form, `json=${fill('%C3%A9', MIB)}`],
    ['dropbox-sign', form, `json=${fill('+', MIB)}`],
    // Each spelling of its URL costs a pass over the form.
    [
      'twilio?a=%27%20&a',
      form,
      Array.from({ length: 1_999 }, (_, n) => `${n}=${'%C3%A9'.repeat(20)}`).join('&'),
    ],
  ] as [string, string, string][];

  for (const [name, type, body] of requests) {
    const init = {
      method: 'POST',
      headers: { 'content-type': type, 'x-twilio-signature': `${'A'.repeat(27)}=` },
      body,
    };
    const { status } = await fetch(`http://127.0.0.1:${port}/${name}`, init);
    assert(status === 401 || status === 413, `${name} answered ${status}.`);
  }
}

async function* withstand(
  name: string,
  flood: (port: number) => Promise<void>,
): AsyncGenerator<Figure> {
  const execArgv = ['--import', 'tsx', '--max-old-space-size=128'];
  const server = fork(new URL('floods-server.ts', import.meta.url), { execArgv });
  server.on('exit', (code) => assert.equal(code, 0, 'The server died.'));
  const [port] = await once(server, 'message');

  const eventOf = eventsOfSize(KIB);
  let isOver = false;
  const flooding = flood(port).finally(() => {
    isOver = true;
  });
  while (!isOver) {
    const body = eventOf(freshId());
    const init = { method: 'POST', headers: stripeHeaders(body), body };
    assert.equal((await fetch(`http://127.0.0.1:${port}/stripe`, init)).status, 200);
    await sleep(20);
  }
  await flooding;

  server.send('report');
  const [{ stallMs, peakMb }] = await once(server, 'message');
  server.disconnect();
  yield { work: `${name}: peak memory`, value: peakMb, unit: 'MB', atMost: 512 };
  yield { work: `${name}: longest stall`, value: stallMs, unit: 'ms', atMost: 250 };
}

export async function* measure(): AsyncGenerator<Figure> {
  yield* withstand('300 forged 10 MiB uploads', manyUploads);
  yield* withstand('A forged upload in 1-byte chunks', tinyChunks);
  yield* withstand('The costliest unverified bodies', costlyBodies);
}
