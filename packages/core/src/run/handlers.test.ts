import { expect, test } from 'vitest';
import { delivery, receiverWith } from '../../test/acme.ts';

const outcomeOf = async (on, type) =>
  JSON.parse((await receiverWith({ on }).handle(delivery({ id: '1', type }))).body).status;

class Base {
  seen = [];
  inherited(event) {
    this.seen.push(event.type);
  }
}

class Handlers extends Base {
  field = (event) => this.seen.push(event.type);
  method(event) {
    this.seen.push(event.type);
  }
}

test('the fields, methods and inherited methods of an instance run, with their `this`', async () => {
  const on = new Handlers();
  for (const type of ['field', 'method', 'inherited']) {
    expect(await outcomeOf(on, type)).toBe('processed');
  }
  expect(on.seen).toEqual(['field', 'method', 'inherited']);
});

test('a handler on the prototype of a literal runs', async () => {
  expect(await outcomeOf(Object.create({ a() {} }), 'a')).toBe('processed');
});

test.each(['constructor', 'toString', '__proto__', 'seen'])('%s is no handler', async (type) => {
  expect(await outcomeOf(new Handlers(), type)).toBe('ignored');
});

test.each([new Map([['a', () => {}]]), Promise.resolve({ a() {} })])('%o is refused', (on) => {
  expect(() => receiverWith({ on })).toThrow(/`on` must be an object/);
});
