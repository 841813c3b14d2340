import type { JsonObject, ProviderDefinition } from '@hookonce/core';
import { numberFrom } from '../shared/sample-values.ts';

function fieldsOf(type: string, id: number): JsonObject {
  const opened = { id, number: 1, title: 'Sample title', state: 'open' };
  switch (type) {
    case 'push':
      return { ref: 'refs/heads/main', after: id.toString(16).padStart(40, '0'), commits: [] };
    case 'pull_request':
      return { action: 'opened', number: 1, pull_request: opened };
    case 'issues':
      return { action: 'opened', issue: opened };
    case 'ping':
      return { zen: 'Sample wisdom.', hook_id: id };
    default:
      return { installation: { id } };
  }
}

export const samples: ProviderDefinition['samples'] = {
  types: ['push', 'pull_request', 'issues', 'ping'],
  payload: (type, id) => ({
    ...fieldsOf(type, numberFrom(id)),
    repository: { id: 1, name: 'sample', full_name: 'example/sample' },
    sender: { id: 1, login: 'example' },
  }),
};
