import { expect, test } from 'vitest';
import { z } from 'zod';
import { changedRow, markUnreadable } from '../encryption/unreadable.ts';
import { causeOf } from './cause.ts';

const of = (error, payload = {}) =>
  causeOf(error, { extra: null, delivery: { body: Buffer.from(JSON.stringify(payload)) } });

test.each([
  [(value) => `Error: No order ${value}.`, [7, 'ord_81', 'b3a1-77', 'ord_aBcD']],
  [(value) => `Error: Cannot mail ${value}: full`, ['a@example.com', 'b.c@example.org']],
  [(value) => `Error: ${value} has no account`, ['Jane Doe', 'Zoë', "Mary Ann O'Neil"]],
  [
    (value) => `Error: No account for ${value} here`,
    ['Jo', 'Jan van der Berg', 'jean-luc picard', 'bell hooks', 'bob'],
  ],
  [(value) => `Error: No order ${value}`, [12, 404, 503]],
  [(value) => `Error: No plan "${value}" here`, ['gold', 'very large', 'Plan B']],
  [(value) => `Error: Timed out after ${value}\n    at line ${value}`, ['30ms', '2.5s']],
  [(value) => `TypeError: fetch failed\nCaused by Error: GET ${value}`, ['/a/b', '/c']],
])('errors that differ only in their values have one cause (%#)', (errorWith, values) => {
  expect(new Set(values.map((value) => of(errorWith(value), { value }))).size).toBe(1);
});

test('other errors have other causes', () => {
  const errors = [
    'Error: Stripe is down',
    'Error: Slack is down',
    'RangeError: Slack is down',
    "TypeError: Cannot read properties of undefined (reading 'email')",
    "TypeError: Cannot read properties of undefined (reading 'name')",
    'TypeError: fetch failed\nCaused by Error: connect ECONNREFUSED 127.0.0.1:80',
    'TypeError: fetch failed\nCaused by Error: connect ETIMEDOUT 127.0.0.1:80',
    'Error: CRM answered 401',
    'Error: CRM answered 503',
    'Error: Der Vertrag fehlt',
    'Error: 契約が見つかりません',
    'Error: 署名者が見つかりません',
  ];
  expect(new Set(errors.map((error) => of(error))).size).toBe(errors.length);
});

test('events that cannot be decrypted share a cause, though reading their content throws', () => {
  const causes = ['abcdefGHIJKLmnopqrSTUV', '-zyxwvUTSRQPonmlkjIHGF'].flatMap((ref) => {
    const [event, delivery] = [{ ref, extra: 'sealed' }, { body: 'sealed' }];
    markUnreadable(event, 'extra', changedRow());
    markUnreadable(delivery, 'body', changedRow(), ref);
    const { message } = changedRow(ref);
    return [causeOf(message, event), causeOf(message, { ref, extra: null, delivery })];
  });
  expect(new Set(causes).size).toBe(1);
});

test("a validator's errors are told apart by their field, and not by how many items have it", () => {
  const causeFor = (shape, payload) =>
    of(`ZodError: ${z.array(z.object(shape)).safeParse(payload).error.message}`, payload);
  const item = { total: null, currency: null };
  const total = causeFor({ total: z.number() }, [item]);
  expect(causeFor({ total: z.number() }, [item, item, item])).toBe(total);
  expect(causeFor({ currency: z.number() }, [item])).not.toBe(total);
});

test("a payload's own error texts have their own causes", () => {
  const [a, b] = ['No such user', 'The disk is full'].map((error) =>
    of(`Error: ${error}`, { error }),
  );
  expect(a).not.toBe(b);
});

test('a cause keeps its stored form', () => {
  // printf 'Error No order' | sha256sum
  expect(of('Error: No order 7')).toBe('cc021418');
});
