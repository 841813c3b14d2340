import type { JsonObject, ProviderDefinition } from '@hookonce/core';
import { ISO_TIME } from '../shared/sample-values.ts';

export function samplesWithTypeAt(typePath: string): ProviderDefinition['samples'] {
  const nest = (type: string): JsonObject =>
    typePath
      .split('.')
      .reduceRight<unknown>((inner, step) => ({ [step]: inner }), type) as JsonObject;
  return {
    types: ['sample.created'],
    payload: (type, id) => ({ timestamp: ISO_TIME, data: { id }, ...nest(type) }),
  };
}
