export const DOCUMENT_TYPES = [
  'Completed',
  'Sent',
  'Viewed',
  'Signed',
  'Declined',
  'Revoked',
  'Reassigned',
  'Expired',
  'Reminder',
  'DraftCreated',
  'SendFailed',
  'DeliveryFailed',
  'AuthenticationFailed',
  'Edited',
  'EditFailed',
  'SignerSaved',
] as const;

export const IDENTITY_VERIFICATION_TYPES = [
  'IdentityVerificationInitiated',
  'IdentityVerificationSucceeded',
  'IdentityVerificationFailed',
] as const;

export const TEMPLATE_TYPES = [
  'TemplateCreated',
  'TemplateCreateFailed',
  'TemplateDraftCreated',
  'TemplateEdited',
  'TemplateSendFailed',
] as const;

export const SENDER_IDENTITY_TYPES = [
  'SenderIdentityCreated',
  'SenderIdentityUpdated',
  'SenderIdentityDeleted',
  'SenderIdentityRevoked',
  'SenderIdentityVerified',
  'SenderIdentityDenied',
] as const;

export const KBA_TYPES = ['KBAInitiated', 'KBASucceeded', 'KBAFailed'] as const;
