import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createReceiver } from '@hookonce/core';
import { bbSign } from '@hookonce/providers';
import { afterAll } from 'vitest';
import { eventJson, SECRET, signed } from '../support/client.ts';

// Neither driver runs on Node 20.
export const hasSqlite = process.getBuiltinModule('node:sqlite') !== undefined;

const directory = mkdtempSync(join(tmpdir(), 'hookonce-'));
afterAll(() => rmSync(directory, { recursive: true }));
export const newPath = () => join(directory, `${randomUUID()}.db`);

export const namespace = 'contracts';

/** A bb-sign endpoint. `send` resolves to the status or code in the answer. */
export function endpointOf(inbox, options = {}) {
  const errors = [];
  const onError = (error) => errors.push(error);
  const all = { provider: bbSign(), secret: SECRET, inbox, namespace, onError, ...options };
  const receiver = createReceiver(all);
  async function send(id, envelopeId = id, fields = {}) {
    const delivery = signed(eventJson({ id, data: { envelope: { id: envelopeId } }, ...fields }));
    const { status, code } = JSON.parse((await receiver.handle(delivery)).body);
    return status ?? code;
  }
  return { ...receiver, send, errors };
}
