import { createReceiver, type ErrorCode, type Provider } from '@hookonce/core';
import { inspectScheme } from '@hookonce/core/testing';
import { isPlainText } from '../input/files.ts';
import { PROVIDERS } from '../providers.ts';
import type { Capture } from '../saved-delivery.ts';
import { guessBodies } from './body-guesses.ts';
import type { Cause, Guess } from './cause.ts';
import { guessKeys } from './key-guesses.ts';

const UNREADABLE: readonly unknown[] = ['signature_missing', 'signature_malformed'];
const ABOUT_THE_SIGNATURE: readonly unknown[] = [
  ...UNREADABLE,
  'timestamp_out_of_range',
  'signature_mismatch',
  'secret_unavailable',
];

const LARGE_BYTES = 256 * 1024;
const SEARCH_MS = 800;

type Miss = 'none fits' | 'out of time';

/** Says why a refused delivery fails. It only explains: the verdict is the receiver's. */
export async function diagnose(
  provider: Provider<object>,
  secret: string,
  capture: Capture,
  code: string,
): Promise<Cause[]> {
  if (!ABOUT_THE_SIGNATURE.includes(code)) return [];
  if (UNREADABLE.includes(await faultOf(provider, Buffer.from(secret), capture))) {
    return otherProviders(secret, capture);
  }
  const found = await findMatch(provider, secret, capture);
  const causes = Array.isArray(found) ? found : [noMatch(capture, found)];
  if (code !== 'timestamp_out_of_range') return causes;
  const { cause, message } = clockSkew(provider, capture);
  const rest = causes.length === 0 ? ' The signature itself is right.' : '';
  return [{ cause, message: message + rest }, ...causes];
}

/** What is wrong with the signature, if anything, with the clock left out of it. */
async function faultOf(
  provider: Provider<object>,
  secret: Uint8Array,
  request: Pick<Capture, 'headers'> & { body: Uint8Array },
): Promise<ErrorCode | undefined> {
  const result = await createReceiver({
    provider: { ...provider, isUnsignedProbe: undefined },
    secret,
    store: false,
    toleranceSeconds: Number.MAX_SAFE_INTEGER,
  }).verify(request);
  // A payload is only judged once its signature has passed.
  return result.ok || result.error.code === 'payload_invalid' ? undefined : result.error.code;
}

async function findMatch(
  provider: Provider<object>,
  secret: string,
  { headers, body }: Capture,
): Promise<Cause[] | Miss> {
  const giveUpAt = performance.now() + SEARCH_MS;
  const isBodySigned = inspectScheme(provider).covers.body;
  for (const [key, guess] of combinations(guessKeys(provider, secret), body, isBodySigned)) {
    const fault = await faultOf(provider, key.bytes, { headers, body: guess.bytes });
    if (!fault) return [...key.causes, ...guess.causes];
    if (body.length > LARGE_BYTES && performance.now() > giveUpAt) return 'out of time';
  }
  return 'none fits';
}

/** Single faults come first, because a large body leaves no time for all the pairs. */
function* combinations(
  keys: Guess[],
  body: Buffer,
  isBodySigned: boolean,
): Generator<[key: Guess, body: Guess]> {
  for (const key of keys) yield [key, { bytes: body, causes: [] }];
  if (!isBodySigned) return;
  for (const some of [keys.slice(0, 1), keys.slice(1)]) {
    for (const guess of guessBodies(body)) for (const key of some) yield [key, guess];
  }
}

async function otherProviders(secret: string, capture: Capture): Promise<Cause[]> {
  const causes: Cause[] = [];
  for (const other of PROVIDERS) {
    const fault = await faultOf(other, Buffer.from(secret), capture);
    if (fault && fault !== 'signature_mismatch') continue;
    const { place } = inspectScheme(other);
    const message = `It carries ${place}, as ${other.name} signs. Try --provider ${other.name}.`;
    causes.push({ cause: 'other_provider', message });
  }
  return causes;
}

function clockSkew(provider: Provider<object>, { headers, receivedAt }: Capture): Cause {
  const signedAt = Number(inspectScheme(provider).signedTime(headers));
  const ageSeconds = Math.round(receivedAt.getTime() / 1000 - signedAt);
  if (Math.abs(receivedAt.getTime() - signedAt) < Math.abs(ageSeconds)) {
    return { cause: 'clock_unit', message: 'The signed time is in milliseconds, not in seconds.' };
  }
  return {
    cause: 'clock_skew',
    message:
      `It was signed ${Math.abs(ageSeconds)} s ${ageSeconds < 0 ? 'after' : 'before'} ` +
      `${receivedAt.toISOString()}. Check both clocks. For an older capture, pass --at with the ` +
      'time that it arrived.',
  };
}

function noMatch({ headers, body }: Capture, miss: Miss): Cause {
  if (!isPlainText(body)) {
    const message =
      'The body is not UTF-8. It may have been saved as UTF-16 or a Windows code page.';
    return { cause: 'body_encoding', message };
  }
  const declared = Number(headers['content-length'] ?? body.length);
  if (declared !== body.length) {
    const message = `The body has ${body.length} bytes, but ${declared} were sent. It was changed.`;
    return { cause: 'body_length', message };
  }
  const tried =
    miss === 'none fits'
      ? 'None of the usual causes fits.'
      : 'The body is large, so only the likeliest causes were tried, and none fits.';
  return {
    cause: 'unknown',
    message:
      `${tried} Most likely the secret is another endpoint's, another ` +
      "environment's or a replaced one. Otherwise the body was changed, or it is a forgery.",
  };
}
