import type { OneOf } from '../shared/event-map.ts';

export interface SuresignSignerCompleted {
  /** Counts from 1, so the body differs on each retry. */
  attempt: number;
  /** The id of this webhook, the same on each retry. */
  client_id: string;
  data: {
    /** Not the webhook's id: the example in Suresign's docs has the Esign session's here. */
    client_id: string;
    file_id: string;
    status: OneOf<'completed'>;
  };
  esign_client_id: string;
  event_type: 'signer_completed';
  org_id: string;
  signer_id: string;
}

/** Suresign has more types than this. Add the ones you use: `suresign<{ ... }>()`. */
export interface SuresignEvents {
  signer_completed: SuresignSignerCompleted;
}
