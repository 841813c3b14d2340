import { describe, expect, test } from 'vitest';
import { listen } from '../support/listen.ts';
import { HOSTS, PREFIX } from './hosts.ts';
import { fixture } from './support.ts';

describe.each(Object.entries(HOSTS))('%s', (_, host) => {
  test('serves the dashboard under its prefix, and nowhere else', async () => {
    const { origin } = await listen(await host(fixture().inbox));
    const answers = {};
    for (const path of [
      '',
      '/',
      '?range=week',
      '/events',
      '/events/',
      '/events/%zz',
      '/a/b/c',
      'x',
    ]) {
      const response = await fetch(origin + PREFIX + path);
      const href = /href="([^"]*)"[^>]*>Activity/.exec(await response.text())?.[1];
      const headers = { referer: response.url };
      const next = href && (await fetch(new URL(href, response.url), { headers }));
      answers[path] = [response.status, next && new URL(next.url).pathname];
    }
    const activity = `${PREFIX}/activity`;
    expect(answers).toMatchObject({
      '': [200, activity],
      '/': [200, activity],
      '?range=week': [200, activity],
      '/events': [200, activity],
      '/events/': [200, activity],
      '/a/b/c': [404, activity],
      x: [404, undefined],
    });
    expect([400, 404]).toContain(answers['/events/%zz'][0]);
    expect((await fetch(origin + PREFIX, { method: 'HEAD' })).status).toBe(200);
  });
});
