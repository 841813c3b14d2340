import { HookonceError } from '../errors.ts';

export const DEFAULT_TOLERANCE_SECONDS = 300;

export interface Freshness {
  nowMs: number;
  toleranceSeconds: number;
}

/** The refusal for a signed time that is too far from now, either way. */
export function refusalIfStale(
  signedSeconds: number,
  { nowMs, toleranceSeconds }: Freshness,
): HookonceError | undefined {
  const ageSeconds = nowMs / 1000 - signedSeconds;
  // Asked this way round, so that a clock that returns NaN refuses.
  if (Math.abs(ageSeconds) <= toleranceSeconds) return undefined;

  const skew = `${Math.ceil(Math.abs(ageSeconds))} s in the ${ageSeconds < 0 ? 'future' : 'past'}`;
  return new HookonceError(
    'timestamp_out_of_range',
    `The signed time is ${skew}, and \`toleranceSeconds\` is ${toleranceSeconds}. ` +
      "Unless somebody resent an old delivery, check this server's clock.",
  );
}
