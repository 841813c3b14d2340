import { expect, test } from 'vitest';
import { codeOf } from '../../docs/pages.ts';
import { describeWith } from '../../support/servers-vitest.ts';
import { scratchFolder } from '../run.ts';
import { launch, usePostgres } from './support.ts';

/** The words of a line, as a shell splits them. */
async function wordsOf(line) {
  const { stdout } = await launch('/bin/sh', ['-c', `printf '%s\\n' ${line}`]).finished;
  return stdout.trimEnd().split('\n');
}

describeWith(['own postgres'], 'on PostgreSQL', () => {
  const newApp = usePostgres();

  test.each(['docs/cli.md', 'docs/runbook.md', 'packages/cli/README.md'])(
    'every inbox command of %s succeeds',
    async (page) => {
      const app = await newApp();
      for (const id of ['e1', 'e2']) {
        await app.send({ id, subject: 'doc_1', error: 'No such user' }, { tenant: 'acme' });
      }
      await app.drain();
      const [{ ref, cause }] = (await app.inbox.list()).items;
      const local = { REF: ref, CAUSE: cause, evidence: scratchFolder() };

      const lines = codeOf(page, 'sh')
        .join('')
        .match(/hookonce inbox .*/g);
      for (const line of lines) {
        const args = (await wordsOf(line)).slice(2).map((word) => local[word] ?? word);
        const { host, output, finished } = app.start(args, { isTTY: true });
        host.stdin.end('y\n');
        if (args[0] === 'dashboard') {
          await expect.poll(() => output.stdout).toContain('http://');
          host.emit('SIGINT');
        }
        const { code, stderr } = await finished;
        expect(args[0] === 'status' ? [0, 1] : [0], `${line}\n${stderr}`).toContain(code);
        await app.drain();
      }
    },
  );
});
