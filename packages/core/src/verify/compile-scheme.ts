import { isJsonObject } from '../lib/json.ts';
import type { Rule } from '../lib/rules.ts';
import { customVerifier } from './custom-scheme.ts';
import { eitherVerifier } from './either-verifier.ts';
import { headerVerifier } from './header-verifier.ts';
import { payloadVerifier } from './payload-verifier.ts';
import { requestVerifier } from './request-verifier.ts';
import type { Scheme } from './scheme.ts';
import { tokenVerifier } from './token-verifier.ts';
import type { Verifier } from './verifier.ts';

const COMPILERS = new Map<unknown, (scheme: never) => Verifier>([
  ['body', headerVerifier],
  ['request', requestVerifier],
  ['fields', payloadVerifier],
  ['nothing', tokenVerifier],
  ['custom', customVerifier],
]);

export const aScheme: Rule = {
  expected: 'a scheme, such as bodyHmac(...) or timestampedHmac(...)',
  accepts: (value) => isJsonObject(value) && COMPILERS.has(value.signs),
  required: true,
};

/** The only place that asks what kind a scheme is. Throws a TypeError for an invalid one. */
export function compileScheme(scheme: Scheme): Verifier {
  const compile = COMPILERS.get(scheme?.signs);
  if (!compile) throw new TypeError(`Hookonce: \`scheme\` must be ${aScheme.expected}.`);
  const verifier = compile(scheme as never);
  if (!('or' in scheme) || scheme.or === undefined) return verifier;
  return eitherVerifier(verifier, requestVerifier(scheme.or));
}
