import { once } from 'node:events';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { pace } from './pace.ts';

const MIB = 2 ** 20;

test('large uploads that have all arrived are read over many turns of the event loop', async () => {
  const chunk = Buffer.alloc(64 * 1024);
  let [inThisTurn, mostInATurn] = [0, 0];
  let timer = setImmediate(function startTurn() {
    inThisTurn = 0;
    timer = setImmediate(startTurn);
  });
  const uploads = Array.from({ length: 50 }, () => {
    const head = { httpVersionMajor: 1, headers: { 'content-length': 2 * MIB } };
    const upload = Object.assign(Readable.from(Array(32).fill(chunk)), head);
    pace(upload);
    upload.on('data', ({ length }) => {
      inThisTurn += length;
      mostInATurn = Math.max(mostInATurn, inThisTurn);
    });
    return once(upload, 'end');
  });
  await Promise.all(uploads);
  clearImmediate(timer);
  expect(mostInATurn).toBeLessThan(45 * MIB);
});
