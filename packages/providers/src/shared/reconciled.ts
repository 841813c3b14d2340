// The events that `reconcile` adds. They have types of their own, since only a provider can write
// its payloads. Stored: these names cannot change.
import type { EsignType } from '../esign/lifecycle.ts';

const ENDED = ['completed', 'declined', 'voided', 'expired', 'failed', 'deleted'] as const;

export type Ended = (typeof ENDED)[number];

export const reconciledType = (ended: Ended): string => `hookonce.document.${ended}`;

export const RECONCILED: ReadonlyMap<string, EsignType> = new Map(
  ENDED.map((ended) => [reconciledType(ended), `document.${ended}`]),
);
