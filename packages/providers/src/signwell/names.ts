export const DOCUMENT_TYPES = [
  'document_completed',
  'document_created',
  'document_sent',
  'document_viewed',
  'document_in_progress',
  'document_signed',
  'document_expired',
  'document_canceled',
  'document_declined',
  'document_bounced',
  'document_error',
  'document_recipients_updated',
] as const;

export const TEMPLATE_TYPES = ['template_created', 'template_error'] as const;
