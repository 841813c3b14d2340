import type { HeaderMap } from '../request/headers.ts';
import type { Delivery } from './handlers.ts';
import type { Lease } from './lease.ts';

export class LeasedDelivery implements Delivery {
  // An own property, so that `{ ...delivery }` keeps it, and a getter, so that it is made on demand.
  static readonly #SIGNAL: PropertyDescriptor = {
    enumerable: true,
    get(this: LeasedDelivery): AbortSignal {
      return this.#lease.signal;
    },
  };

  readonly rawBody: Buffer;
  readonly headers: HeaderMap;
  declare readonly signal: AbortSignal;
  readonly #lease: Lease;

  constructor({ rawBody, headers }: Omit<Delivery, 'signal'>, lease: Lease) {
    this.rawBody = rawBody;
    this.headers = headers;
    this.#lease = lease;
    Object.defineProperty(this, 'signal', LeasedDelivery.#SIGNAL);
  }
}
