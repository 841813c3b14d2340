import { isJsonObject } from '../lib/json.ts';
import type { Rule } from '../lib/rules.ts';
import { headerVerifier } from './header-verifier.ts';
import { payloadVerifier } from './payload-verifier.ts';
import type { Scheme } from './scheme.ts';
import type { Verifier } from './verifier.ts';

const COMPILERS = new Map<unknown, (scheme: never) => Verifier>([
  ['body', headerVerifier],
  ['fields', payloadVerifier],
]);

export const aScheme: Rule = {
  expected: 'a scheme, such as bodyHmac(...) or timestampedHmac(...)',
  accepts: (value) => isJsonObject(value) && COMPILERS.has(value.signs),
  required: true,
};

/** The only place that asks what kind a scheme is. Throws a TypeError for an invalid one. */
export function compileScheme(scheme: Scheme): Verifier {
  const compile = COMPILERS.get(scheme.signs);
  if (!compile) throw new TypeError(`Hookonce: \`scheme\` must be ${aScheme.expected}.`);
  return compile(scheme as never);
}
