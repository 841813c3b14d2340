export const REQUEST_TYPES = [
  'signature_request.done',
  'signature_request.activated',
  'signature_request.approved',
  'signature_request.rejected',
  'signature_request.declined',
  'signature_request.expired',
  'signature_request.reactivated',
  'signature_request.canceled',
  'signature_request.paused',
  'signature_request.resumed',
  'signature_request.reminder_executed',
  'signature_request.automatic_reminder_executed',
  'signature_request.deleted',
  'signature_request.permanently_deleted',
] as const;

export const SIGNER_TYPES = [
  'signer.done',
  'signer.notified',
  'signer.link_opened',
  'signer.declined',
  'signer.error',
  'signer.sender_contacted',
  'signer.notification_delivery_failed',
  'signer.identification_succeeded',
  'signer.identification_failed',
  'signer.identification_blocked',
  'signer.identification_expired',
  'signer.identity_saved',
] as const;

export const APPROVER_TYPES = [
  'approver.notified',
  'approver.approved',
  'approver.rejected',
  'approver.notification_delivery_failed',
] as const;
