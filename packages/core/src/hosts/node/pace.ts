import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { nextTurn } from '../../lib/next-turn.ts';
import { CHUNKS_PER_TURN } from '../../request/upload.ts';

const BYTES_PER_TURN = 16 * 1024 * 1024;

let bytesThisTurn = 0;
// A paused stream keeps its chunks one by one, which is costly if the sender chooses their size.
let isChunkedPaused = false;

/**
 * Node reads megabytes from each socket in one turn, so many uploads, or one in tiny chunks, would
 * stall the process. This spreads a body over turns, also while the rest of it is discarded.
 */
export function pace(stream: Readable): void {
  const { httpVersionMajor, headers } = stream as Partial<IncomingMessage>;
  const isChunked = httpVersionMajor !== 1 || headers?.['content-length'] === undefined;
  let chunks = 0;

  stream.on('data', (chunk: Buffer | string) => {
    if (bytesThisTurn === 0 && chunk.length > 0) void nextTurn().then(startTurn);
    bytesThisTurn += chunk.length;
    const isTurnUsed = ++chunks % CHUNKS_PER_TURN === 0 || bytesThisTurn > BYTES_PER_TURN;
    if (isTurnUsed && !(isChunked && isChunkedPaused)) void pauseForATurn(stream, isChunked);
  });
}

function startTurn(): void {
  bytesThisTurn = 0;
}

async function pauseForATurn(stream: Readable, isChunked: boolean): Promise<void> {
  if (isChunked) isChunkedPaused = true;
  stream.pause();
  await nextTurn();
  if (isChunked) isChunkedPaused = false;
  stream.resume();
}
