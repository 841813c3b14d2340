import type { Figure } from './figure.ts';

/** Does one round of work, and resolves to its rate. */
export type Contender = () => Promise<number>;

/** Runs every contender in each round, starting with a different one each time. */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
  rounds: number,
  { warmUps = 2 } = {},
): Promise<(subject: Name, baseline: Name) => Pick<Figure, 'value' | 'unit' | 'range'>> {
  const names = Object.keys(contenders) as Name[];
  const rates: Record<Name, number>[] = [];
  for (let round = -warmUps; round < rounds; round++) {
    const first = (round + warmUps) % names.length;
    const rate = {} as Record<Name, number>;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      rate[name] = await contenders[name]();
    }
    if (round >= 0) rates.push(rate);
  }

  return (subject, baseline) => {
    const ratios = rates.map((rate) => rate[subject] / rate[baseline]).sort((a, b) => a - b);
    const value = ratios[ratios.length >> 1] as number;
    return { value, unit: 'x', range: [Math.min(...ratios), Math.max(...ratios)] };
  };
}

/** Calls per second. A synchronous call is not awaited, so it pays for no promise. */
export function repeating<Result>(
  calls: number,
  call: () => Result | Promise<Result>,
  isRight: (result: Result) => boolean,
): Contender {
  return async () => {
    const startedAt = performance.now();
    for (let done = 0; done < calls; done++) {
      const returned = call();
      if (!isRight(returned instanceof Promise ? await returned : returned)) {
        throw new Error('A contender gave a wrong result.');
      }
    }
    return (calls * 1000) / (performance.now() - startedAt);
  };
}

/** Calls per second, from `callers` at once. `call` throws on a wrong result. */
export function inFlight(calls: number, call: () => Promise<void>, callers = 64): Contender {
  return async () => {
    let left = calls;
    const startedAt = performance.now();
    const lanes = Array.from({ length: callers }, async () => {
      while (left-- > 0) await call();
    });
    await Promise.all(lanes);
    return (calls * 1000) / (performance.now() - startedAt);
  };
}
