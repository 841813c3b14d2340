import { checkOptions } from '../lib/check-options.ts';
import { aName } from '../lib/rules.ts';
import { type EventOrKey, encodeKeyPart, keyOf } from './key.ts';

export interface OnceOptions {
  /** Names one of several writes for the same event. Each step has a marker of its own. */
  step?: string;
}

/** The event's key, then `::` and the step, encoded as ids are. Stored: this cannot change. */
export function markerKey(event: EventOrKey, options: OnceOptions = {}): string {
  checkOptions('once()', options, { step: aName });
  const { step } = options;
  return keyOf(event) + (step === undefined ? '' : `::${encodeKeyPart(step)}`);
}
