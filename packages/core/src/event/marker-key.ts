import { checkOptions } from '../lib/check-options.ts';
import { aName, oneOf } from '../lib/rules.ts';
import { type EventOrKey, encodeKeyPart, keyOf } from './key.ts';
import { laneOf } from './lane.ts';

export interface OnceOptions {
  /** Names one of several writes for the same event. Each step has a marker of its own. */
  step?: string;
  /** `'subject'` runs the step once for the event's document, whatever event asks. Default `'event'`. */
  per?: 'event' | 'subject';
}

/**
 * The event's key, or a colon and its lane. Then `::` and the step, encoded as ids are. Stored: this
 * cannot change.
 */
export function markerKey(event: EventOrKey, options: OnceOptions = {}): string {
  checkOptions('once()', options, { step: aName, per: oneOf('event', 'subject') });
  const { step, per } = options;
  const owner =
    per === 'subject' ? markerOwnerOf(laneOf(keyOf(event), subjectOf(event))) : keyOf(event);
  return step === undefined ? owner : `${owner}::${encodeKeyPart(step)}`;
}

/** What the markers of a lane's subject begin with. No event's key begins with a colon. */
export const markerOwnerOf = (lane: string): string => `:${lane}`;

function subjectOf(event: EventOrKey): string {
  const { subject } = event as { subject?: unknown };
  if (typeof subject === 'string') return subject;
  throw new TypeError(
    "Hookonce: once() with `per: 'subject'` needs an event that has a `subject`.",
  );
}
