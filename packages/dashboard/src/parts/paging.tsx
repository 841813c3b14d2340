import type { FC } from 'hono/jsx';
import type { Params } from '../lib/links.ts';
import { useVisit } from '../visit.ts';

/** `cursor` is that of the next page. New arrivals do not move it. */
export const Paging: FC<{
  page: string;
  params?: Params;
  cursor: string | undefined;
  label?: string;
}> = ({ page, params, cursor, label = 'Older' }) => {
  const { link, query } = useVisit();
  const isFirst = !query.get('cursor');
  if (isFirst && !cursor) return null;
  return (
    <nav class="buttons paging" aria-label="Pages">
      {!isFirst && (
        <a class="button" href={link(page, params)}>
          Back to the newest
        </a>
      )}
      {cursor && (
        <a class="button" rel="next" href={link(page, { ...params, cursor })}>
          {label}
        </a>
      )}
    </nav>
  );
};
