import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** Ends a request with a page that says what happened and what to do. Its text is safe to show. */
export class PageError extends Error {
  override readonly name = 'DashboardError';
  readonly status: ContentfulStatusCode;
  readonly title: string;
  /** Where to go next, if not to the overview. */
  exit?: { label: string; href: string };

  constructor(status: ContentfulStatusCode, title: string, message: string, cause?: unknown) {
    super(message, { cause });
    this.status = status;
    this.title = title;
  }
}

export const invalidAddress = (message: string): PageError =>
  new PageError(400, 'This address is not valid', message);

export const notAllowed = (message: string): PageError =>
  new PageError(403, 'Not allowed', message);

/** The same for another tenant's event, so that nobody can tell that it exists. */
export const noSuchEvent = (): PageError =>
  new PageError(
    404,
    'Event not found',
    'No such event is kept. Finished events are deleted after the retention time, which is 90 days by default.',
  );

export const noSuchPause = (): PageError =>
  new PageError(
    404,
    'Pause not found',
    'No pause has exactly this filter. It may have ended already. The overview lists the pauses.',
  );

export const tooSlow = (): PageError =>
  new PageError(
    504,
    'This is taking too long',
    'The database did not finish in time. Try again, or narrow the filter to a shorter time.',
  );

export const tooManyCounts = (): PageError =>
  new PageError(
    429,
    'Too many long counts',
    'This count takes long, and several others are under way. Try again when one has ended, or narrow the filter.',
  );

export const notDecrypted = (cause: Error): PageError =>
  new PageError(500, 'An event cannot be decrypted', cause.message, cause);

export const databaseFailed = (cause: unknown): PageError =>
  new PageError(
    503,
    'The database is not answering',
    'The inbox could not be read. Check its database. While that is down, new deliveries are answered with 503, so that their senders retry them.',
    cause,
  );

export const nothingToPause = (): PageError =>
  new PageError(
    404,
    'Nothing to pause',
    'An endpoint can be paused here once it has had a delivery.',
  );

export const pausedForLonger = (): PageError =>
  new PageError(
    409,
    'Already paused',
    'These events are already paused for longer. To end that pause sooner, resume it.',
  );
