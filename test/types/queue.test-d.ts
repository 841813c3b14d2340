import { enqueue, processEvents } from '@hookonce/bullmq';
import type { JsonObject, WebhookEvent } from '@hookonce/core';
import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import { type Job, Queue, Worker } from 'bullmq';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

const provider = signclad();

test("enqueue is a handler for any type and for '*'", () => {
  webhook({
    provider,
    secret: 'secret',
    on: {
      document_completed: enqueue(new Queue<WebhookEvent>('completed')),
      '*': enqueue(new Queue('others')),
    },
  });
});

test("a worker's handlers are typed by the provider and by schemas", () => {
  const processor = processEvents({
    provider,
    schemas: { document_error: z.object({ at: z.coerce.date() }) },
    on: {
      document_completed(event, { job }) {
        expectTypeOf(event.payload.data.object.id).toEqualTypeOf<string>();
        expectTypeOf(job).toEqualTypeOf<Job<WebhookEvent>>();
      },
      document_error: (event) => expectTypeOf(event.payload).toEqualTypeOf<{ at: Date }>(),
    },
  });
  new Worker('events', processor, { connection: {} });
  // @ts-expect-error: not one of the provider's types
  processEvents({ provider, on: { document_complete() {} } });
});

test('without a provider, any type goes', () => {
  processEvents({
    on: { any: (event) => expectTypeOf(event.payload).toEqualTypeOf<JsonObject>() },
  });
});
