import { type FC, useContext } from 'hono/jsx';
import type { PageError } from '../page-error.ts';
import { Page } from '../parts/layout.tsx';
import { Prose } from '../parts/values.tsx';
import { CurrentVisit } from '../visit.ts';

export const ErrorPage: FC<{ error: PageError }> = ({ error }) => {
  const { status, title, message, exit } = error;
  const visit = useContext(CurrentVisit);
  return (
    <Page title={title}>
      <div class="card empty">
        <p class="muted">Error {status}</p>
        <h1>{title}</h1>
        <p>
          <Prose of={message} />
        </p>
        {status >= 500 && visit?.query.has('plan') && (
          <p>
            If you have confirmed, events may have been changed.{' '}
            <a href={visit.link('activity')}>Activity</a> shows how many. It is safe to load this
            page again: a confirmation runs only once.
          </p>
        )}
        {visit && (
          <a class="button" href={exit?.href ?? visit.link('')}>
            {exit?.label ?? 'Go to the overview'}
          </a>
        )}
      </div>
    </Page>
  );
};
