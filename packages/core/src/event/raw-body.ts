class ReturnsItsArgument {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: a subclass then adds its fields to `object`
    return object;
  }
}

// A private field leaves the event plain JSON data. So would a WeakMap or a property that is not
// enumerable, but either costs several percent of verifying a small delivery.
class WithRawBody extends ReturnsItsArgument {
  readonly #rawBody: Buffer | undefined;

  constructor(event: object, rawBody: Buffer | undefined) {
    super(event);
    this.#rawBody = rawBody;
  }

  static isFromBatch(event: object): boolean {
    return #rawBody in event && event.#rawBody === undefined;
  }

  static read(event: object): Buffer | undefined {
    return #rawBody in event ? event.#rawBody : undefined;
  }
}

/** An event out of a batch has no bytes of its own. */
export function rememberRawBody(event: object, rawBody: Buffer | undefined): void {
  new WithRawBody(event, rawBody);
}

/**
 * The bytes that an event was read from, for code that is given the event alone. They hold what
 * `payload` cannot, such as integers above 2^53. A copy of the event, or one out of a batch, gives
 * `undefined`.
 *
 * @example
 * const text = rawBodyOf(event)?.toString();
 */
export function rawBodyOf(event: object): Buffer | undefined {
  return WithRawBody.read(event);
}

export const isFromBatch = (event: object): boolean => WithRawBody.isFromBatch(event);
