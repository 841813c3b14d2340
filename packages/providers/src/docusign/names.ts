export const ENVELOPE_TYPES = [
  'envelope-completed',
  'envelope-sent',
  'envelope-resent',
  'envelope-delivered',
  'envelope-declined',
  'envelope-voided',
  'envelope-corrected',
  'envelope-purge',
  'envelope-deleted',
  'envelope-created',
  'envelope-discard',
] as const;

export const RECIPIENT_TYPES = [
  'recipient-completed',
  'recipient-sent',
  'recipient-resent',
  'recipient-delivered',
  'recipient-declined',
  'recipient-authenticationfailed',
  'recipient-autoresponded',
  'recipient-reassign',
  'recipient-delegate',
  'recipient-finish-later',
] as const;
