import { processEvents } from '@hookonce/bullmq';
import type { JsonObject, WebhookEvent } from '@hookonce/core';
import { samplePayload } from '@hookonce/core/testing';
import { webhook } from '@hookonce/express';
import { postgresInbox } from '@hookonce/postgres';
import { signclad } from '@hookonce/providers';
import { advanceDocument, type DocumentState, esign } from '@hookonce/providers/esign';
import pg from 'pg';
import { expectTypeOf, test } from 'vitest';

const provider = signclad();

test("esign's handlers get the context of wherever they are used", () => {
  webhook({
    provider,
    secret: 's',
    on: esign({
      'signer.signed'(change, { rawBody }) {
        expectTypeOf(change.type).toEqualTypeOf<'signer.signed'>();
        expectTypeOf(rawBody).toEqualTypeOf<Buffer>();
        expectTypeOf(advanceDocument(undefined, change)).toEqualTypeOf<DocumentState>();
      },
    }),
  });
  postgresInbox({ pool: new pg.Pool() }).work({
    namespace: 'n',
    on: esign({
      '*': (_, { once }) => once((tx) => expectTypeOf(tx).toEqualTypeOf<pg.PoolClient>()),
    }),
  });
  processEvents({ provider, on: esign({ '*': (_, { job }) => job.id }) });
  // @ts-expect-error: only a signer signs
  esign({ 'document.signed'() {} });
  expectTypeOf(advanceDocument(undefined, {} as WebhookEvent)).toEqualTypeOf<
    DocumentState | undefined
  >();
});

test('a sample of a listed type is typed, and any other is plain JSON', () => {
  const sample = samplePayload(provider, { type: 'document_signed', subject: 'a' });
  expectTypeOf(sample.data.object.id).toBeString();
  sample.mine = 1;
  expectTypeOf(samplePayload(provider, { type: 'other' })).toEqualTypeOf<JsonObject>();
  expectTypeOf(samplePayload(provider)).toEqualTypeOf<JsonObject>();
});
