import { defineConfig } from 'vitest/config';

// Apart from the other tests, because these need the registry and take minutes.
export default defineConfig({
  test: {
    include: ['test/install/*.test.ts'],
    globalSetup: 'test/install/pack.ts',
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
