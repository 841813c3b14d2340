// A GET shows the form and then says what would happen. Only the POST of that page pauses.

import type { InboxStats, PauseFilter } from '@hookonce/core';
import { quote } from '@hookonce/core/internal';
import { hasSeveral } from '../data/consumers.ts';
import { totalOf } from '../data/counts.ts';
import { readFilter, readReason, refuseEmpty, shownAs, wildcardIn } from '../data/filter.ts';
import { isSameScope, readScope, scopeOf } from '../data/pauses.ts';
import { withoutStraySpaces } from '../data/spaces.ts';
import { number } from '../lib/text.ts';
import { invalidAddress, notAllowed, nothingToPause, pausedForLonger } from '../page-error.ts';
import { Card, Notice, Page } from '../parts/layout.tsx';
import { type PauseDraft, PauseForm } from '../parts/pause-form.tsx';
import { PauseTable } from '../parts/pause-table.tsx';
import { SubmitOrCancel } from '../parts/submit.tsx';
import { Facts, Text, Time } from '../parts/values.tsx';
import type { Reply, Visit } from '../visit.ts';
import { seeOther } from './redirect.ts';

export async function confirmPause(visit: Visit): Promise<Reply> {
  const { inbox, query, link } = visit;
  const { reason: given, until: end, ...typed } = readDraft(visit);
  const draft = { ...(await withoutStraySpaces(inbox, typed)), reason: given, until: end };
  const stats = await inbox.stats();
  if (Object.keys(stats).length === 0) throw nothingToPause();
  const mistake = mistakeIn(draft, stats);
  if (mistake) {
    return <PauseForm {...{ draft, stats }} mistake={query.has('reason') ? mistake : undefined} />;
  }

  const scope = scopeOf(draft) as PauseFilter;
  const { namespace, consumer, tenant, type } = scope;
  const { reason = '', until } = draft;
  const counts = await inbox.optional((quickly) => quickly.count(scope));
  const replaced = (await inbox.pauses({ namespace })).filter(
    (pause) => !pause.isAutomatic && isSameScope(pause, scope),
  );
  if (until && replaced.some((pause) => (pause.until?.getTime() ?? Infinity) > Date.parse(until)))
    return <PauseForm {...{ draft, stats }} mistake={pausedForLonger().message} />;
  const isShared = Boolean(stats[namespace] && hasSeveral(stats[namespace]));
  return (
    <Page title="Pause these events?" section="Overview">
      <h1>Pause these events?</h1>
      {counts && totalOf(counts) === 0 && (
        <Notice tone="warn" icon="warning">
          No event that is kept matches this. Check the spelling of the tenant and the type.
        </Notice>
      )}
      <form class="card pad stack confirm" method="post" action={link('pause', { ...draft })}>
        <Facts
          class="flush"
          rows={[
            ['Endpoint', <Text of={namespace} />],
            ['Consumer', consumer ?? (isShared && 'All consumers')],
            [
              'Tenant',
              tenant === null ? 'Events without a tenant' : <Text of={tenant ?? 'All tenants'} />,
            ],
            ['Type', type ? <Text of={type} /> : 'All types'],
            ['Reason', <Text of={reason} />],
            ['Until', until ? <Time at={until} withAge /> : 'Somebody resumes it'],
            ['Waiting now', counts && number(counts.waiting)],
          ]}
        />
        <p>
          Workers stop starting these events, and those that are running finish. New deliveries are
          still accepted. They wait, and use no attempts.
          {type && ' The later events of the same documents wait too, to keep their order.'}
        </p>
        <SubmitOrCancel label="Pause" />
      </form>
      {replaced.length > 0 && (
        <Card title="It replaces this pause">
          <PauseTable pauses={replaced} />
        </Card>
      )}
    </Page>
  );
}

export async function performPause(visit: Visit): Promise<Reply> {
  const { inbox, query, link } = visit;
  const draft = readDraft(visit);
  refuseEmpty(query);
  const mistake = mistakeIn(draft, await inbox.stats());
  if (mistake) throw invalidAddress(mistake);
  await inbox.pause(scopeOf(draft) as PauseFilter, { reason: draft.reason, until: draft.until });
  return seeOther(link(''));
}

function readDraft({ inbox, query, zone, access }: Visit): PauseDraft {
  inbox.checkOperator();
  const own = access.tenant && { tenant: access.tenant };
  const scope = { ...own, ...readScope(query, ['reason', 'until', shownAs('until')]) };
  if (own && scope.tenant !== own.tenant) throw notAllowed('You can pause only your own tenant.');
  return { ...scope, reason: readReason(query), until: readFilter(query, zone).until };
}

/** A pause of an endpoint or a consumer that does not exist would look right, and hold nothing. */
function mistakeIn(draft: PauseDraft, stats: InboxStats): string | undefined {
  const { namespace, consumer, reason, until } = draft;
  if (!namespace) return 'Choose an endpoint.';
  if (!Object.hasOwn(stats, namespace))
    return `No endpoint ${quote(namespace)} has had a delivery.`;
  if (consumer && !Object.hasOwn(stats[namespace]?.consumers ?? {}, consumer))
    return `The endpoint ${quote(namespace)} has no consumer ${quote(consumer)}.`;
  const wildcard = wildcardIn(draft);
  if (wildcard) return wildcard;
  if (!reason) return 'Give a reason.';
  return until && Date.parse(until) <= Date.now() ? 'Its end must be in the future.' : undefined;
}
