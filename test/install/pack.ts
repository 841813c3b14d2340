import { execSync } from 'node:child_process';

/** Packs the tarballs once, for every test file. */
export default function pack(): void {
  execSync('pnpm tarballs');
}
