import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { UsageError } from '../command.ts';
import { codeOf, messageOf } from './errors.ts';

const require = createRequire(import.meta.url);

/**
 * Loads a package that the command line does not depend on, from the current folder's project or
 * else from the one that it is installed in.
 */
export async function fromProject<Module>(name: string, advice = 'Install it'): Promise<Module> {
  let path: string;
  try {
    path = require.resolve(name, { paths: [process.cwd(), import.meta.dirname] });
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    throw new UsageError(
      `${name} is not installed in ${process.cwd()}. ${advice}, or run this in your app's folder.`,
    );
  }
  return import(pathToFileURL(path).href).catch((error) => {
    throw new UsageError(`${name} cannot be loaded: ${messageOf(error)}`);
  });
}
