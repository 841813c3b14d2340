import type { OneOf } from '../shared/event-map.ts';

export interface DocusealSubmitter {
  id: number;
  submission_id: number;
  email: string | null;
  name: string | null;
  role: string;
  external_id: string | null;
  status: OneOf<'awaiting' | 'sent' | 'opened' | 'completed' | 'declined'>;
  completed_at: string | null;
  declined_at: string | null;
  metadata: Record<string, unknown>;
  documents?: { name: string; url: string }[];
  [field: string]: unknown;
}

export interface DocusealSubmission {
  id: number;
  status: OneOf<'pending' | 'completed' | 'declined' | 'expired'>;
  completed_at: string | null;
  audit_log_url: string | null;
  submitters: DocusealSubmitter[];
  documents?: { name: string; url: string }[];
  [field: string]: unknown;
}

export interface DocusealTemplate {
  id: number;
  name: string;
  slug: string;
  external_id: string | null;
  [field: string]: unknown;
}

export interface DocusealArchived {
  id: number;
  archived_at: string | null;
}

export interface DocusealPayload<Type extends string = string, Data = unknown> {
  event_type: Type;
  /** When the event was first sent, as ISO 8601 text. The same on each retry. */
  timestamp: string;
  /** Read again for each attempt, so it may show a later state than the event's. */
  data: Data;
}

export interface DocusealEvents {
  /** One submitter has signed. */
  'form.completed': DocusealPayload<'form.completed', DocusealSubmitter>;
  'form.viewed': DocusealPayload<'form.viewed', DocusealSubmitter>;
  'form.started': DocusealPayload<'form.started', DocusealSubmitter>;
  'form.declined': DocusealPayload<'form.declined', DocusealSubmitter>;
  'submission.created': DocusealPayload<'submission.created', DocusealSubmission>;
  /** Every submitter has signed. */
  'submission.completed': DocusealPayload<'submission.completed', DocusealSubmission>;
  'submission.expired': DocusealPayload<'submission.expired', DocusealSubmission>;
  'submission.archived': DocusealPayload<'submission.archived', DocusealArchived>;
  'template.created': DocusealPayload<'template.created', DocusealTemplate>;
  'template.updated': DocusealPayload<'template.updated', DocusealTemplate>;
  'template.archived': DocusealPayload<'template.archived', DocusealArchived>;
}
