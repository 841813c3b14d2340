import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../dashboard/browser.ts';
import { codeOf, textOf } from '../docs/pages.ts';
import { describeWith } from '../support/servers-vitest.ts';
import { emptyProject, serve, sh } from './projects.ts';

const PAGE = 'docs/tutorial.md';

describeWith(['chromium'], 'the tutorial', () => {
  test('leads from an empty folder to a replayed event', async () => {
    const [install, start, send, fix, look, ...others] = codeOf(PAGE, 'sh');
    const [answers, file] = codeOf(PAGE, 'text');
    const folder = emptyProject();
    rmSync(join(folder, 'package.json'));
    expect(others).toEqual([]);

    await sh(folder, install);
    const app = codeOf(PAGE, 'ts')[0].replace('listen(3000', 'listen(process.env.PORT');
    writeFileSync(join(folder, 'app.mjs'), app);
    const origin = await serve(folder, start);

    // The last command exits with 1, since its forgery is refused.
    const sent = await sh(
      folder,
      `${send.replace('http://127.0.0.1:3000', origin).trim()} || true`,
    );
    const untimed = (text) => text.replace(/\d+ ms/g, '');
    expect(untimed(sent)).toBe(untimed(answers));

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const shown = () => page.reload().then(() => page.locator('main').innerText());
    const named = [
      ...textOf(PAGE)
        .split('## Before')[0]
        .matchAll(/\*\*(.+?)\*\*/g),
    ].map(([, name]) => name);
    const [problem, list, event, replay, confirm, history, state] = named;

    await page.goto(`${origin}/admin`);
    await expect.poll(shown, { timeout: 10_000 }).toContain(problem);
    expect(await shown()).toMatch(/ENOENT.*signature_mismatch/s);
    await sh(folder, fix);
    for (const name of [list, event, replay])
      await page.getByRole('link', { name }).first().click();
    await page.getByRole('button', { name: confirm, exact: true }).click();
    await expect.poll(shown, { timeout: 10_000 }).toMatch(new RegExp(`${state}.*${history}`, 's'));
    expect(await sh(folder, look)).toBe(file);
  });
});
