import { once } from 'node:events';
import { sqliteStore } from '@hookonce/sqlite';

process.send?.('ready');
const [{ paths, keys }] = await once(process, 'message');
const won = paths.flatMap((path) => {
  const store = sqliteStore({ path });
  return keys.flatMap((key) => [
    ...(store.claim(key, String(process.pid), 60_000) === 'claimed'
      ? [`claim ${path} ${key}`]
      : []),
    ...(store.once(key, () => {}) ? [`once ${path} ${key}`] : []),
  ]);
});
process.send?.(won, () => process.disconnect());
