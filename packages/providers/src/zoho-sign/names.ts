export const REQUEST_TYPES = [
  'RequestCompleted',
  'RequestSubmitted',
  'RequestViewed',
  'RequestSigningSuccess',
  'RequestRejected',
  'RequestRecalled',
  'RequestExpired',
] as const;
