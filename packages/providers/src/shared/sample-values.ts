import { sha256Hex } from './digest.ts';

// One moment, in the two forms that providers use.
export const UNIX_TIME = 1_790_000_000;
export const ISO_TIME = '2026-09-21T14:13:20Z';

export const TITLE = 'Sample agreement';
export const SIGNER = { email: 'signer@example.com', name: 'Sample Signer' } as const;

/** Stands in for a sample's id where the provider's ids are numbers. */
export function numberFrom(id: string): number {
  return Number.parseInt(sha256Hex(id).slice(0, 13), 16);
}

/** Where SignWell's samples have their signer, and so Signclad's, whose envelope is the same. */
export const RELATED_SIGNER = {
  signerId: ['data.object.recipients.0.id'],
  signerEmail: ['event.related_signer.email', 'data.object.recipients.0.email'],
  signerName: ['event.related_signer.name', 'data.object.recipients.0.name'],
};
