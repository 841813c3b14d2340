import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const PACKAGES = join(import.meta.dirname, '../packages');

/** Read from the declarations, because types are exports too. */
function namesIn(file) {
  const text = readFileSync(file, 'utf8');
  const all = (pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
  return [
    ...all(/^export (?:declare )?(?:function|const|class|interface|type|enum) (\w+)/gm),
    ...all(/^export (?:type )?{([^}]*)}/gm).flatMap((list) => list.match(/\w+(?=\s*(,|$))/g) ?? []),
    ...all(/^export (?:type )?\* from '(.*)\.[jt]s'/gm).flatMap((path) =>
      namesIn(join(dirname(file), `${path}.d.ts`)),
    ),
  ];
}

// Every name in this file is kept for good. A change may add lines to it, and never take one away.
test('the exports are the pinned ones', async () => {
  const lines = readdirSync(PACKAGES).flatMap((folder) => {
    const { name, exports } = JSON.parse(
      readFileSync(join(PACKAGES, folder, 'package.json'), 'utf8'),
    );
    return Object.entries(exports).flatMap(([subpath, { types }]) =>
      types
        ? namesIn(join(PACKAGES, folder, types)).map((each) => `${join(name, subpath)} ${each}`)
        : [],
    );
  });
  await expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot('exports.txt');
});
