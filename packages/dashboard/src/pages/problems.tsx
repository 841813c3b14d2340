import { readOne } from '../data/filter.ts';
import { cardsOf, situationOf } from '../data/problem-cards.ts';
import { number } from '../lib/text.ts';
import { invalidAddress } from '../page-error.ts';
import { Page } from '../parts/layout.tsx';
import { NoProblem, Problem } from '../parts/problem.tsx';
import type { Reply, Visit } from '../visit.ts';

const PAGE_SIZE = 50;

export async function problemsPage(visit: Visit): Promise<Reply> {
  const { query, link } = visit;
  const skip = readOne(query, 'skip') ?? '0';
  if (!/^\d+$/.test(skip)) throw invalidAddress('"skip" must be a whole number.');
  const situation = await situationOf(visit);
  const { problems } = situation;
  // Problems end, so a later page may be gone.
  const start = Number(skip) < problems.length ? Number(skip) : 0;
  const cards = await cardsOf(visit, situation, problems.slice(start, start + PAGE_SIZE));
  const end = start + cards.length;
  return (
    <Page title="Problems" section="Overview">
      <div class="heading">
        <h1>Problems</h1>
        {cards.length > 0 && (
          <p class="muted">
            {cards.length < problems.length && `${number(start + 1)} to ${number(end)} of `}
            {number(problems.length)} in all, the urgent first
          </p>
        )}
      </div>
      <section class="problems" aria-label="Problems">
        {cards.map((card) => (
          <Problem {...card} />
        ))}
        {cards.length === 0 && <NoProblem />}
      </section>
      {cards.length < problems.length && (
        <nav class="buttons paging" aria-label="Pages">
          {start > 0 && (
            <a class="button" href={link('problems')}>
              Back to the first
            </a>
          )}
          {end < problems.length && (
            <a class="button" rel="next" href={link('problems', { skip: end })}>
              Next
            </a>
          )}
        </nav>
      )}
    </Page>
  );
}
