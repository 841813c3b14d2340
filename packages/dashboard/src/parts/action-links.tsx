import type { FC } from 'hono/jsx';
import type { Filter } from '../data/filter.ts';
import { useVisit } from '../visit.ts';
import { Icon } from './icon.tsx';

/** For operators. Each leads to a page that says what it would do, and asks first. */
export const ActionLinks: FC<{ filter: Filter; what?: string }> = ({ filter, what = '' }) => {
  const { link, access } = useVisit();
  if (access.role !== 'operator') return null;
  return (
    <>
      <a class="button" href={link('replay', filter)}>
        <Icon name="retry" />
        {`Replay ${what}`.trim()}…
      </a>
      <a class="button" href={link('erase', filter)}>
        <Icon name="bin" />
        {`Erase ${what}`.trim()}…
      </a>
    </>
  );
};
