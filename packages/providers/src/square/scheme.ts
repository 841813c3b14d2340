import type { RequestScheme } from '@hookonce/core';
import { digestHeader } from '../shared/digest-header.ts';

export const scheme: RequestScheme = {
  ...digestHeader('x-square-hmacsha256-signature'),
  encoding: 'base64',
  covers: ['body', 'url'],
  content: ({ url, body }) => [url, body],
};
