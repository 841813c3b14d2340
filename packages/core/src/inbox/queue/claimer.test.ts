import { expect, test } from 'vitest';
import { Claimer } from './claimer.ts';

// A handler can pause the suspect's tenant between the scheduler's look and its choice.
test('a suspect that was chosen but not taken does not keep out the next', async () => {
  const answers = [];
  const scheduler = {
    async next(_room, mayTrySuspect) {
      answers.push(mayTrySuspect());
      return { takes: [], overdue: [], quietMs: Infinity };
    },
  };
  const orders = { refresh: async () => false };
  const claimer = new Claimer({ scheduler, orders }, { leaseMs: 1_000, timeoutMs: 1_000 });
  await claimer.claim(1);
  expect(await claimer.claim(1)).toMatchObject({ isQuiet: true });
  expect(answers).toEqual([true, true]);
});
