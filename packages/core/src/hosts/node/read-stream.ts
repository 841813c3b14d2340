import { PassThrough, type Readable } from 'node:stream';
import getRawBody from 'raw-body';
import { nextTurn } from '../../lib/next-turn.ts';
import {
  type BodyLimits,
  bodyAborted,
  bodyConsumed,
  bodyTimeout,
  bodyTooLarge,
} from '../../request/body.ts';
import { CHUNKS_PER_TURN, Upload } from '../../request/upload.ts';

// A paused stream keeps its chunks one by one, which is costly, so only one is paused at a time.
let isOnePaused = false;

export function readStream(
  stream: Readable,
  limits: BodyLimits,
  fix: string,
): Promise<Buffer | string> {
  // Reading these would hang, or return what is left of the body.
  if (stream.readableDidRead || stream.readableEncoding) return Promise.reject(bodyConsumed(fix));
  if (stream.readableEnded) return Promise.resolve('');
  if (stream.destroyed) return Promise.reject(bodyAborted());

  return new Promise((resolve, reject) => {
    const blocks = new PassThrough();
    const upload = new Upload(limits, { onBlock: (block) => blocks.write(block), onEvicted: fail });
    const timer = setTimeout(() => fail(bodyTimeout(limits)), limits.bodyTimeoutMs).unref();
    const onCutOff = (cause?: unknown): void => fail(bodyAborted(cause));
    let chunks = 0;

    function onData(chunk: Buffer | string): void {
      upload.add(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
      if (++chunks % CHUNKS_PER_TURN === 0) void pauseForATurn(stream);
    }

    function onEnd(): void {
      upload.flush();
      stop();
      blocks.end();
    }

    function stop(): void {
      clearTimeout(timer);
      upload.close();
      stream.off('data', onData).off('end', onEnd);
      stream.off('error', onCutOff).off('aborted', onCutOff).off('close', onCutOff);
    }

    // The stream goes on flowing, so that a sender that is still writing gets to read the refusal.
    function fail(refusal: Error): void {
      stop();
      blocks.destroy();
      reject(refusal);
    }

    getRawBody(blocks, { limit: limits.maxBodyBytes }, (error, body) => {
      if (!error) resolve(body);
      else fail(error.type === 'entity.too.large' ? bodyTooLarge(limits) : bodyAborted(error));
    });
    stream.on('error', onCutOff).on('aborted', onCutOff).on('close', onCutOff);
    stream.on('data', onData).on('end', onEnd).resume();
  });
}

// Node reads megabytes from one socket in one turn. In tiny chunks, that would stall the process.
async function pauseForATurn(stream: Readable): Promise<void> {
  if (isOnePaused) return;
  isOnePaused = true;
  stream.pause();
  await nextTurn();
  isOnePaused = false;
  stream.resume();
}
