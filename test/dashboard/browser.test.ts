import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import type { Browser } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { listen } from '../support/listen.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { launchBrowser } from './browser.ts';
import { HOSTS, PREFIX } from './hosts.ts';
import { fixture, MARKUP } from './support.ts';

describeWith(['chromium'], 'the dashboard in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
    return () => browser.close();
  });

  /** A contract whose completion has failed. `complaints` gets whatever the browser objects to. */
  async function open({ host = HOSTS['Express 5'], ...context } = {}) {
    const app = fixture();
    const ref = await app.story('completed', 'doc-1');
    await app.drain(
      ({ type }) => type === 'document_completed' && Promise.reject(new Error('Down.')),
    );
    const { origin } = await listen(await host(app.inbox));
    const page = await browser.newPage(context);
    onTestFinished(() => page.close());
    const complaints = [];
    page.on(
      'console',
      (message) => /status of 4\d\d/.test(message.text()) || complaints.push(message.text()),
    );
    page.on('dialog', (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
    page.on(
      'request',
      (request) => request.isNavigationRequest() || complaints.push(request.url()),
    );
    const heading = () => page.locator('h1').innerText();
    return { ...app, ref, page, root: origin + PREFIX, complaints, heading };
  }

  test.each(Object.entries(HOSTS))(
    'in %s, support finds, replays, downloads and erases',
    async (_, host) => {
      const { inbox, page, root, complaints, heading } = await open({
        host,
        javaScriptEnabled: false,
      });
      const click = (name, role = 'link') => page.getByRole(role, { name }).first().click();
      await page.goto(root);
      await click('Replay…');
      await click('Replay 1 event', 'button');
      await click('See the activity');
      expect(await page.locator('tbody').innerText()).toMatch(/Replayed 1 event\s+support/);

      await click('Events');
      await page.getByRole('searchbox').fill('doc-1');
      await click('Search', 'button');
      expect(page.url()).toBe(`${root}/events?subject=doc-1`);
      await click('document_completed');
      const [download] = await Promise.all([page.waitForEvent('download'), click('Download body')]);
      const [{ key }] = (await inbox.list()).items;
      expect(readFileSync(await download.path())).toEqual((await inbox.get(key)).rawBody);

      await click('doc-1');
      await click('Erase events…');
      await click('Erase 5 events', 'button');
      expect(await heading()).toBe('Erase 5 events?');
      await page.getByRole('checkbox').check();
      await click('Erase 5 events', 'button');
      expect([await heading(), (await inbox.count()).erased, complaints]).toEqual([
        'Erased 5 events',
        5,
        [],
      ]);
    },
  );

  test.each([
    ['light', 1280],
    ['dark', 1280],
    ['light', 320],
  ])(
    'every page passes axe and fits, in %s at %i pixels',
    async (colorScheme, width) => {
      const app = await open({ colorScheme, viewport: { width, height: 800 } });
      const { page, root, ref } = app;
      const long = 'W'.repeat(400) + MARKUP;
      const odd = await app.send(
        long,
        { type: long, subject: long, [long]: long },
        { tenant: long, headers: { long }, url: `/${long}` },
      );
      await app.fail(long, { retryDelayMs: () => 60_000 });
      await app.send('twin', { subject: 'doc-1' }, { tenant: long });
      await app.send('refused', {}, { tenant: long, secret: 'wrong' });
      await app.inbox.replay({ tenant: long, state: 'done' }, { by: long });
      await app.fail(long, { consumer: 'c'.repeat(64), from: 'beginning' });
      await app.inbox.dismiss({ ref, consumer: 'default' }, { by: long, reason: long });
      await app.inbox.pause({ namespace: 'contracts', tenant: long }, { by: long, reason: long });
      const held = `namespace=contracts&tenant=${encodeURIComponent(long)}`;

      const found = [];
      for (const path of [
        '',
        '/problems',
        '/events',
        '/events?noTenant=true&cause=0123abcd&since=2021-01-01&until=2020-01-01',
        '/documents',
        '/documents?status=open',
        `/events?since=2020-01-01&tenant=${encodeURIComponent(long)}&state=done&x=1`,
        ...[ref, odd].flatMap((each) => [`/events/${each}`, `/documents/${each}`]),
        '/replay?namespace=contracts',
        `/erase?ref=${odd}`,
        '/dismiss?state=failed',
        '/erase?subject=doc-1',
        '/erase?state=failed&plan=expired',
        '/pause?reason=',
        `/pause?${held}&reason=Bug`,
        `/resume?${held}`,
        '/activity',
        '/events/none',
      ]) {
        await page.goto(root + path);
        await page.evaluate(axe.source);
        const faults = await page.evaluate(`(async () => {
        for (const details of document.querySelectorAll('details')) details.open = true;
        const { violations } = await axe.run({ preload: false, rules: { 'target-size': { enabled: true } } });
        return [
          ...violations.map(({ id, nodes }) => id + ': ' + nodes[0].html.slice(0, 120)),
          ...(document.documentElement.scrollWidth > innerWidth ? ['scrolls sideways'] : []),
          ...[...document.querySelectorAll('img, script')].map((each) => each.outerHTML),
        ];
      })()`);
        found.push(...faults.map((fault) => `${path.slice(0, 12)} ${fault}`));
      }
      expect([...found, ...app.complaints]).toEqual([]);
      const background = await page.evaluate('getComputedStyle(document.body).backgroundColor');
      expect(Number(/\d+/.exec(background)) < 128).toBe(colorScheme === 'dark');
    },
    90_000,
  );

  test('an operator pauses, resumes and dismisses, behind body parsers and without scripts', async () => {
    const { inbox, page, root, complaints, heading } = await open({ javaScriptEnabled: false });
    const click = (name, role = 'link') => page.getByRole(role, { name }).first().click();
    const reason = 'Bug #7 & more: 100% é';
    await page.goto(root);
    await click('Pause…');
    await page.getByLabel('Tenant').fill('acme');
    await page.getByLabel('Reason').fill(reason);
    await page.getByLabel('Until').fill('2001-01-01T10:00');
    await click('Continue', 'button');
    expect(await heading()).toBe('Pause events');
    await page.getByLabel('Until').fill('2100-01-01T10:00');
    await click('Continue', 'button');
    expect(await inbox.pauses()).toEqual([]);
    await click('Pause', 'button');
    expect(await page.getByRole('table', { name: 'Pauses' }).innerText()).toContain(reason);
    expect(await inbox.pauses()).toMatchObject([
      { tenant: 'acme', by: 'support', reason, until: new Date('2100-01-01T10:00Z') },
    ]);
    await click('Resume…');
    await click('Resume', 'button');
    expect([await heading(), await inbox.pauses()]).toEqual(['Activity', []]);

    await click('Overview');
    await click('Dismiss…');
    await page.getByLabel('Reason').fill(reason);
    await click('Continue', 'button');
    await click('Dismiss 1 event', 'button');
    await click('See the activity');
    expect(await page.locator('tbody tr').first().innerText()).toContain(reason);
    expect([(await inbox.count()).dismissed, complaints]).toEqual([1, []]);
  });

  test('after going back, a search has only the filter that the page shows', async () => {
    const { page, root } = await open();
    await page.goto(`${root}/events`);
    await page.getByText('Filter by').click();
    await page.getByLabel('Tenant').fill('globex');
    await page.getByRole('button', { name: 'Apply' }).click();
    expect(await page.getByRole('textbox', { name: 'Tenant' }).inputValue()).toBe('globex');
    await page.goBack();
    await page.getByRole('searchbox').fill('doc-1');
    await page.getByRole('button', { name: 'Search' }).click();
    expect(page.url()).toBe(`${root}/events?subject=doc-1`);
  });

  test('its forms work behind a proxy that renames the prefix, without a final slash', async () => {
    const host = (inbox) => (req, res) => {
      if (!req.url.startsWith('/ops')) return res.writeHead(404).end();
      HOSTS['node:http'](inbox)(Object.assign(req, { url: req.url.replace('/ops', PREFIX) }), res);
    };
    const { inbox, page, root } = await open({ host });
    const click = (name, role = 'link') => page.getByRole(role, { name }).first().click();
    await page.goto(new URL('/ops', root).href);
    await click('Events');
    await page.getByRole('searchbox').fill('doc-1');
    await click('Search', 'button');
    await click('Dismiss these…');
    await page.getByLabel('Reason').fill('Gone');
    await click('Continue', 'button');
    await click('Dismiss 1 event', 'button');
    await click('Overview');
    expect([await page.title(), (await inbox.count()).dismissed]).toEqual([
      'Overview · Webhooks',
      1,
    ]);
  });

  test('a double click, a reload and the back button replay once', async () => {
    const { inbox, drain, page, root, heading } = await open();
    await page.goto(`${root}/replay?namespace=contracts`);
    // The answers come late, so that both clicks are sent, and a worker runs in between.
    const runs = [];
    let posts = 0;
    await page.route('**/replay?*', async (route) => {
      if (route.request().method() !== 'POST') return route.continue();
      const response = await route.fetch({ maxRedirects: 0 });
      await drain(({ id }) => void runs.push(id));
      if (++posts > 1) await route.fulfill({ response });
    });
    const { x, y } = await page.getByRole('button', { name: 'Replay 5' }).first().boundingBox();
    await page.mouse.click(x + 5, y + 5);
    await expect.poll(() => posts).toBe(1);
    await page.mouse.click(x + 5, y + 5);
    await expect.poll(() => page.url()).toContain('after=confirming');
    await page.waitForLoadState();
    for (const move of ['reload', 'goBack']) {
      await page[move]();
      expect(await heading()).toBe('Replayed 5 events');
    }
    await drain(({ id }) => void runs.push(id));
    expect([posts, runs.length, (await inbox.actions()).items.length]).toEqual([2, 5, 1]);
  });

  test('a failed event can be replayed with the keyboard alone', async () => {
    const { inbox, page, root, heading } = await open();
    async function press(name) {
      for (let tabs = 0; tabs < 70; tabs++) {
        await page.keyboard.press('Tab');
        if ((await page.evaluate('document.activeElement.innerText')).trim() !== name) continue;
        const focused = page.locator(':focus');
        expect(await focused.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe(
          'solid',
        );
        return Promise.all([
          page.waitForEvent('framenavigated'),
          page.keyboard.press('Enter'),
        ]).then(() => page.waitForLoadState());
      }
      throw new Error(`Tab never reached "${name}".`);
    }
    await page.goto(root);
    for (const name of [
      'Skip to the content',
      'See events',
      'document_completed',
      'Replay…',
      'Replay 1 event',
    ]) {
      await press(name);
    }
    expect([await heading(), (await inbox.count()).waiting]).toEqual(['document_completed', 1]);
  });

  test("another origin's page can neither post a change nor frame the dashboard", async () => {
    const { inbox, page, root, heading } = await open();
    const { origin } = await listen((_, res) => {
      res.setHeader('content-type', 'text/html');
      res.end(
        `<iframe src="${root}"></iframe><form method="post" action="${root}/erase?state=failed&plan=any"><button>Go</button></form>`,
      );
    });
    await page.goto(origin);
    expect(await page.frames()[1].content()).not.toContain('Overview');
    await page.getByRole('button').click();
    expect([await heading(), (await inbox.count()).erased]).toEqual(['Not allowed', 0]);
  });
});
