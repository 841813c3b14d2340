import * as v from 'valibot';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { delivery, receiverWith } from '../../test/acme.ts';

describe.each([
  [
    'Zod',
    z.object({ items: z.array(z.object({ cents: z.number() })), note: z.string().default('none') }),
  ],
  [
    'Valibot',
    v.objectAsync({
      items: v.array(v.object({ cents: v.number() })),
      note: v.optional(v.string(), 'none'),
    }),
  ],
])('%s', (_, schema) => {
  const setUp = () => ({ ...receiverWith({ schemas: { a: schema } }), handler: vi.fn() });

  test("the handler gets the schema's output", async () => {
    const { handle, handler } = setUp();
    await handle(delivery({ id: '1', type: 'a', items: [{ cents: 1 }] }), handler);
    expect(handler.mock.calls[0][0].payload).toEqual({ items: [{ cents: 1 }], note: 'none' });
  });

  test('a failure names every path and no value', async () => {
    const { handle, handler, errors } = setUp();
    const items = Array(7).fill({ cents: 'private' });
    expect((await handle(delivery({ id: '1', type: 'a', items }), handler)).status).toBe(400);
    const paths = items.map((_, index) => `items.${index}.cents`);
    expect(errors).toMatchObject([{ code: 'payload_invalid', key: 'acme::1', paths }]);
    expect(errors[0].message).toContain('"items.4.cents", 2 more');
    expect(errors[0].message).not.toContain('private');
  });

  test.each(['b', 'constructor'])(
    'the type %s has no schema and is not validated',
    async (type) => {
      const { handle, handler } = setUp();
      expect((await handle(delivery({ id: '1', type }), handler)).status).toBe(200);
    },
  );
});

test('a validator that throws gives 500, so the sender retries', async () => {
  const failure = new Error('lookup failed');
  const schemas = {
    a: v.pipeAsync(
      v.any(),
      v.checkAsync(() => Promise.reject(failure)),
    ),
  };
  const { handle, errors } = receiverWith({ schemas });
  expect((await handle(delivery(), () => {})).status).toBe(500);
  expect(errors).toMatchObject([{ code: 'handler_failed', cause: failure }]);
});
