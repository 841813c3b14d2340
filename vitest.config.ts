import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Of `pnpm test:slow`: the drills, the browser, and others that start many processes of their own. */
export const DRILLS = [
  'test/drill/*.test.ts',
  'test/**/browser*.test.ts',
  'test/dashboard/cut-off.test.ts',
  'test/cli/inbox/process.test.ts',
  'test/contract/small-heap.test.ts',
  'test/migration/erasure.test.ts',
  'test/migration/live.test.ts',
  'test/inbox/encryption/killed.test.ts',
  'test/inbox/held/{caps,processes}.test.ts',
];

/** Of `pnpm test:slow` too: long runs on real databases, under load, faults and awkward settings. */
export const LONG_TESTS = [
  'examples/hosts.test.ts',
  'test/contract/floods.test.ts',
  'test/inbox/{changes,conformance-awkward,databases,erasure,model-sql}.test.ts',
  'test/inbox/{postgres-consumers,postgres-load,sqlite}.test.ts',
  'test/inbox/encryption/{reencrypt,unreadable}.test.ts',
  'test/migration/postgres-hosts.test.ts',
  'test/stores/{*-faults,postgres-pool}.test.ts',
];

export default defineConfig({
  test: {
    include: ['{packages,examples,test}/**/*.test.ts'],
    exclude: ['**/node_modules/**', 'test/install/**', ...DRILLS, ...LONG_TESTS],
    // Many tests wait for a lease or a server, and on two cores the default is a single worker.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 30_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 10_000, interval: 10 } },
    restoreMocks: true,
    unstubEnvs: true,
    // Built packages load as they do for users, so every import of core gets the same copy.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    typecheck: { enabled: true, include: ['test/types/*.test-d.ts'] },
  },
});
