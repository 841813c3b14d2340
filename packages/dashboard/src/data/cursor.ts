import type { Params } from '../lib/links.ts';
import { PageError } from '../page-error.ts';
import type { Visit } from '../visit.ts';
import { readOne } from './filter.ts';

/** Loads the part of a list that the address asks for. `page` and `params` lead to its start. */
export async function fromCursor<Loaded>(
  { query, link }: Visit,
  [page, params]: [string, Params?],
  load: (cursor: string | undefined) => Promise<Loaded>,
): Promise<Loaded> {
  const cursor = readOne(query, 'cursor');
  try {
    return await load(cursor);
  } catch (error) {
    if (cursor === undefined || !(error instanceof PageError) || error.status !== 400) throw error;
    const damaged = new PageError(
      400,
      'This link is damaged',
      'It points to a place in a list that cannot be found. It may have been cut short when it was copied.',
    );
    damaged.exit = { label: 'Start from the newest', href: link(page, params) };
    throw damaged;
  }
}
