import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,examples,test}/**/*.test.ts'],
    exclude: ['**/node_modules/**', 'test/install/**'],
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
