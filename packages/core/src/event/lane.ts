import { digestOf, toColumn } from '../lib/storable.ts';

/**
 * Names a subject within its namespace and tenant, without showing it. It leads with the subject,
 * so that one index also finds a subject's events across tenants. Stored: this cannot change.
 */
export function laneOf(key: string, subject: string): string {
  return lanePrefixOf(subject) + key.split(':', 2).join(':');
}

export const lanePrefixOf = (subject: string): string => `${digestOf(toColumn(subject))}:`;
