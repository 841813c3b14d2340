/** No added types. A preset's type parameter takes an event map of the user's own. */
export type NoEvents = Record<never, never>;

/** A preset's events, with the user's added, and winning where both list a type. */
export type With<Events, Added> = [keyof Added] extends [never]
  ? Events
  : Omit<Events, keyof Added> & Added;

/** The documented values, with room for ones that the provider adds. */
export type OneOf<Known extends string> = Known | (string & {});
