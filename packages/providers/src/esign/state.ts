// The state keeps only maxima of what it has seen, and the rest is derived from those. That is why
// no order or repetition of events can change it.
import type { EsignEvent, EsignType } from './lifecycle.ts';
import { type SeenSigner, type SignerState, toSigners, withSigner } from './signers.ts';

/** From least to most. */
const STAGES = ['draft', 'sent', 'in_progress', 'voided', 'declined', 'completed'] as const;

type Stage = (typeof STAGES)[number];

export type DocumentStatus = Stage | 'expired' | 'failed';

/** The latest of some events. `time` is in Unix milliseconds. */
interface Mark {
  sequence: number | null;
  time: number | null;
}

/** Plain JSON, for you to store. This is format version 1. */
export interface DocumentState {
  version: 1;
  documentId: string;
  status: DocumentStatus;
  isDeleted: boolean;
  /** False once any event whose payload was not signed has gone into it. */
  isPayloadSigned: boolean;
  /** Those that an event has named so far. */
  signers: SignerState[];
  /** What the next event is merged with. */
  seen: {
    stage: Stage;
    expired: Mark | null;
    failed: Mark | null;
    reopened: Mark | null;
    signers: SeenSigner[];
  };
}

const STAGE_OF: Record<EsignType, Stage> = {
  'document.created': 'draft',
  'document.failed': 'draft',
  'document.deleted': 'draft',
  'document.sent': 'sent',
  'document.expired': 'sent',
  'signer.sent': 'sent',
  'signer.bounced': 'sent',
  'signer.viewed': 'in_progress',
  'signer.signed': 'in_progress',
  'signer.declined': 'in_progress',
  'document.voided': 'voided',
  'document.declined': 'declined',
  'document.completed': 'completed',
};

// Not a view, since a link to an expired document can still be opened.
const REOPENING: readonly EsignType[] = ['document.sent', 'signer.sent', 'signer.signed'];

const NOTHING_SEEN: DocumentState['seen'] = {
  stage: 'draft',
  expired: null,
  failed: null,
  reopened: null,
  signers: [],
};

export function advance(state: DocumentState | undefined, change: EsignEvent): DocumentState {
  const { type, documentId, signer } = change;
  if (state) checkFits(state, documentId);
  const before = state?.seen ?? NOTHING_SEEN;
  const time = Date.parse(change.occurredAt ?? '');
  const mark = { sequence: change.event.sequence ?? null, time: Number.isNaN(time) ? null : time };
  const status = type.slice('signer.'.length) as SignerState['status'];

  const seen: DocumentState['seen'] = {
    stage: STAGES[Math.max(STAGES.indexOf(before.stage), STAGES.indexOf(STAGE_OF[type]))] as Stage,
    expired: type === 'document.expired' ? latest(before.expired, mark, maxIfBoth) : before.expired,
    failed: type === 'document.failed' ? latest(before.failed, mark, maxIfBoth) : before.failed,
    reopened: REOPENING.includes(type)
      ? latest(before.reopened, mark, maxOfKnown)
      : before.reopened,
    signers: signer
      ? withSigner(before.signers, { ...signer, status, at: mark.time ?? 0 })
      : before.signers,
  };
  return {
    version: 1,
    documentId,
    status: statusOf(seen),
    isDeleted: state?.isDeleted === true || type === 'document.deleted',
    isPayloadSigned: (state?.isPayloadSigned ?? true) && change.isPayloadSigned,
    signers: toSigners(seen.signers),
    seen,
  };
}

function statusOf({ stage, expired, failed, reopened }: DocumentState['seen']): DocumentStatus {
  if (STAGES.indexOf(stage) >= STAGES.indexOf('voided')) return stage;
  if (expired && !isLater(reopened, expired)) return 'expired';
  return failed && !isLater(reopened, failed) ? 'failed' : stage;
}

/** A tie, or a time that is not known, is not later. */
function isLater(a: Mark | null, b: Mark): boolean {
  if (a === null) return false;
  if (a.sequence !== null && b.sequence !== null) return a.sequence > b.sequence;
  return a.time !== null && b.time !== null && a.time > b.time;
}

type Max = (a: number | null, b: number | null) => number | null;

// An expiry of unknown time may be the latest of all. A reopening of unknown time proves nothing.
const maxIfBoth: Max = (a, b) => (a === null || b === null ? null : Math.max(a, b));
const maxOfKnown: Max = (a, b) => maxIfBoth(a, b) ?? a ?? b;

function latest(a: Mark | null, b: Mark, max: Max): Mark {
  return a ? { sequence: max(a.sequence, b.sequence), time: max(a.time, b.time) } : b;
}

function checkFits(state: DocumentState, documentId: string): void {
  if (state.version !== 1) {
    throw new TypeError(
      'Hookonce: advanceDocument() takes a state that it made, in format version 1, as an object.',
    );
  }
  if (state.documentId !== documentId) {
    throw new TypeError(
      "Hookonce: advanceDocument() was given one document's state and another's event.",
    );
  }
}
