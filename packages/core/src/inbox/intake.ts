// All that a receiver knows of an inbox, so that one without an inbox loads none of its code.
import type { KeyObject } from 'node:crypto';
import type { HookonceError } from '../errors.ts';
import type { WebhookEvent } from '../event/event.ts';
import type { Rule } from '../lib/rules.ts';
import type { Ending } from '../observe/result.ts';
import type { Provider } from '../provider/provider.ts';
import type { HeaderMap } from '../request/headers.ts';
import type { Verifier } from '../verify/verifier.ts';
import type { Retention } from './retention.ts';

/** A request of a known tenant, with all that it takes to check it again. */
export interface RefusedDelivery {
  tenant: string | undefined;
  rawBody: Buffer;
  headers: HeaderMap;
  url: string | undefined;
  /** When its signature was found to be fresh, by the receiver's clock. */
  receivedAt: number;
  toleranceSeconds: number;
  /** The endpoint's secret or secrets, as the user gave them. */
  secret: unknown;
  keys: readonly KeyObject[];
}

export interface VerifiedDelivery extends RefusedDelivery {
  events: readonly WebhookEvent[];
  /** Whether the JSON came out of a form. */
  isUnwrapped: boolean;
  /** The key that matched. */
  key: KeyObject;
}

/** One endpoint's way into an inbox. */
export interface Intake {
  /** Known before a delivery is read, so that refusing it costs little. */
  refusal(): HookonceError | undefined;
  /** Commits the delivery, and gives an ending for each of its events. It never rejects. */
  accept(delivery: VerifiedDelivery): Promise<Ending[]>;
  countRefusal(error: HookonceError): void;
  /** Keeps it apart for a recheck, if there is room. It returns at once. Absent where none is held. */
  hold: ((delivery: RefusedDelivery, isSigned: boolean) => void) | undefined;
  /** Writes the refusals so far, and waits for the recheck that deliveries have started. */
  flush(): Promise<void>;
}

/** What it takes to get from a request to its events. */
export interface Endpoint {
  provider: Provider<object>;
  verifier: Verifier;
  namespace: string;
  isBound: boolean;
  isPayloadSigned: boolean;
  bodyTimeoutMs: number;
}

export interface IntakeSettings extends Endpoint {
  hold: boolean;
  /** Whether a `tenant` function chooses the secret. */
  hasTenants: boolean;
  storeTimeoutMs: number;
}

export const OPEN_INTAKE: unique symbol = Symbol.for('hookonce.intake');
export const RETENTION_MS: unique symbol = Symbol.for('hookonce.retention');

export interface HasIntake {
  [RETENTION_MS]: Retention;
  [OPEN_INTAKE](settings: IntakeSettings): Intake;
}

export const retentionOf = (inbox: object): Retention => (inbox as HasIntake)[RETENTION_MS];

export const anInbox: Rule = {
  expected: 'an inbox, such as postgresInbox() or sqliteInbox() returns',
  accepts: (value) => typeof (value as Partial<HasIntake> | null)?.[OPEN_INTAKE] === 'function',
};
