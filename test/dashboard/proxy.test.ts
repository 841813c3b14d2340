import { dashboard } from '@hookonce/dashboard/fetch';
import { expect, test } from 'vitest';
import { clientOf, fixture, ROOT, visitor } from './support.ts';

const OUTSIDE = 'http://proxy.test/ops/hooks';

// Each gets what follows the public prefix, and sends no header that would tell of it.
const PROXIES = {
  'renames the prefix': ['/admin', (rest) => `/admin${rest}`],
  'renames it and adds a slash': ['/admin', (rest) => `/admin${rest || '/'}`],
  'renames it and drops the slash': ['/admin', (rest) => `/admin${rest.replace(/\/$/, '')}`],
  'takes it off': [undefined, (rest) => rest || '/'],
};

test.each(
  Object.keys(PROXIES).flatMap((name) => [
    [name, ''],
    [name, '/'],
  ]),
)(
  'behind a proxy that %s, all works from an address that ends in "hooks%s"',
  async (name, slash) => {
    const [prefix, rewrite] = PROXIES[name];
    const { inbox, story, fail } = fixture();
    await story('completed', 'doc-1');
    await fail();
    const handler = dashboard({ inbox, prefix, authorize: () => ({ role: 'operator' }) });
    const { request, post } = clientOf(OUTSIDE, async (sent) => {
      const { pathname, search } = new URL(sent.url);
      if (!sent.url.startsWith(OUTSIDE)) return new Response('', { status: 404 });
      const path = rewrite(pathname.slice('/ops/hooks'.length));
      return handler(new Request(`http://app.test${path}${search}`, sent));
    });
    const follow = (from, link) => request(link, { headers: { referer: from.url } });
    const find = (from, pattern) =>
      follow(
        from,
        from.links.find((link) => pattern.test(link)),
      );

    const overview = await request(slash);
    const list = await find(overview, /events.*state=failed/);
    const event = await find(list, /events\/\w/);
    for (const page of [overview, event]) {
      for (const link of new Set(page.links))
        expect([link, (await follow(page, link)).status]).toEqual([link, 200]);
    }
    const result = await post((await find(overview, /replay/)).forms[0]);
    expect([result.text, (await inbox.count()).waiting]).toEqual([
      expect.stringContaining('Replayed 5 events'),
      5,
    ]);
  },
);

test.each(['', '/'])(
  "without one, a link of /admin%s ends at its page's own address",
  async (slash) => {
    const { inbox, send } = fixture();
    await send('1');
    const { get, request } = visitor(inbox);
    const link = (await get(slash)).links.find((each) => each.includes('state=done'));
    const from = (referer) => request(link, { headers: { referer } });
    expect((await from(ROOT + slash)).url).toBe(`${ROOT}/events?state=done`);
    expect(await from('http://app.test/wiki/on-call')).toMatchObject({ url: link, status: 200 });
  },
);

test.each(['..%2F..%2Fother', '%2F%2Fexample.com', 'events%3Fq', '%0D%0A'])(
  'the page "%s" is none',
  async (page) => {
    const { request } = visitor(fixture().inbox);
    expect((await request(`?page=${page}`, { headers: { referer: ROOT } })).status).toBe(404);
  },
);
