import { enqueue } from '@hookonce/bullmq';
import type { Inbox, JsonObject } from '@hookonce/core';
import { webhook as fetchWebhook } from '@hookonce/core/fetch';
import { webhook as nodeWebhook } from '@hookonce/core/node';
import { memoryInbox } from '@hookonce/core/testing';
import { webhook } from '@hookonce/express';
import { postgresInbox } from '@hookonce/postgres';
import { signclad } from '@hookonce/providers';
import { sqliteInbox } from '@hookonce/sqlite';
import Database from 'better-sqlite3';
import { Queue } from 'bullmq';
import pg from 'pg';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

const provider = signclad();
const inbox = postgresInbox({ pool: new pg.Pool() });
const namespace = 'contracts';

test('an inbox takes the place of `on`, on every host', () => {
  for (const each of [inbox, sqliteInbox({ path: 'a.db' }), memoryInbox()] satisfies Inbox[]) {
    webhook({ provider, secret: 's', inbox: each, namespace });
    nodeWebhook({ provider, secret: 's', inbox: each, namespace });
    fetchWebhook({
      provider,
      tenant: ({ url }) => ({ id: url, secret: 's' }),
      inbox: each,
      namespace,
    });
  }
  // @ts-expect-error: neither `on` nor `inbox`
  nodeWebhook({ provider, secret: 's', namespace });
});

test("a worker's handlers are typed by the provider, by schemas and by the database", () => {
  inbox.work({
    namespace,
    provider,
    schemas: { document_error: z.object({ at: z.coerce.date() }) },
    on: {
      async document_completed(event, { once, attempt }) {
        expectTypeOf(event.payload.data.object.id).toEqualTypeOf<string>();
        expectTypeOf(attempt).toEqualTypeOf<number>();
        await once((tx) => expectTypeOf(tx).toEqualTypeOf<pg.PoolClient>());
      },
      document_error: (event) => expectTypeOf(event.payload).toEqualTypeOf<{ at: Date }>(),
      '*': enqueue(new Queue('others')),
    },
  });
  // @ts-expect-error: not one of the provider's types
  inbox.work({ namespace, provider, on: { document_complete() {} } });
});

test('without a provider, any type goes', () => {
  sqliteInbox({ database: new Database() }).drain({
    namespace: [namespace],
    on: {
      any: (event, { once }) =>
        once((tx) => {
          expectTypeOf(event.payload).toEqualTypeOf<JsonObject>();
          expectTypeOf(tx).toEqualTypeOf<Database.Database>();
        }),
    },
  });
});
