import type { Provider } from '@hookonce/core';
import { bbSign, cecursign, signclad, suresign } from '@hookonce/providers';
import { launch } from './launch.ts';
import { type Step, tellStory } from './story.ts';

const FRAMEWORKS = ['express', 'koa', 'fastify'];
const PROVIDERS: Provider<object>[] = [suresign(), signclad(), bbSign(), cecursign()];

async function run(framework: string): Promise<(Step & { provider: string })[]> {
  const app = await launch(framework);
  try {
    const steps = [];
    for (const provider of PROVIDERS) {
      const story = await tellStory(app, provider);
      steps.push(...story.map((step) => ({ ...step, provider: provider.name })));
    }
    return steps;
  } finally {
    app.stop();
  }
}

function cell({ status, said, recorded, asExpected }: Step): string {
  return `${asExpected ? '' : '!! '}${status} ${said || '(by the app)'}${recorded ? ` +${recorded}` : ''}`;
}

function printRow([provider = '', delivery = '', ...cells]: string[]): void {
  const padded = [
    provider.padEnd(11),
    delivery.padEnd(15),
    ...cells.map((text) => text.padEnd(28)),
  ];
  console.log(padded.join('').trimEnd());
}

/** Sends the same deliveries to three example apps. Resolves to whether all went as expected. */
export async function showMiddleware(): Promise<boolean> {
  const columns = await Promise.all(FRAMEWORKS.map(run));

  printRow(['provider', 'delivery', ...FRAMEWORKS]);
  for (const [row, { provider, delivery }] of (columns[0] ?? []).entries()) {
    const isFirst = delivery === 'new';
    if (isFirst) console.log();
    const cells = columns.flatMap((steps) => steps.slice(row, row + 1).map(cell));
    printRow([isFirst ? provider : '', delivery, ...cells]);
  }

  const steps = columns.flat();
  const surprises = steps.filter((step) => !step.asExpected).length;
  console.log(
    '\n+1: the app recorded a signed document. Signclad runs in attach mode: the app answers.',
  );
  console.log(
    `${steps.length} deliveries, ${surprises} surprises${surprises ? ', marked !!' : ''}.`,
  );
  return surprises === 0;
}
