import { checkMembers } from '../lib/check-options.ts';
import { aFunction, aName, anything, aText, type Rule, required } from '../lib/rules.ts';
import { HMAC_RULES } from './hmac.ts';
import { requestVerifier } from './request-verifier.ts';
import type { HeaderScheme, SignaturePart } from './scheme.ts';
import type { Verifier } from './verifier.ts';

const RULES: Record<keyof HeaderScheme, Rule> = {
  signs: anything,
  header: required(aName),
  hint: aText,
  read: required(aFunction),
  write: aFunction,
  signedPrefix: aFunction,
  or: anything,
  ...HMAC_RULES,
};

/** The verifier of an HMAC over the raw body, sent in a header. */
export function headerVerifier(scheme: HeaderScheme): Verifier {
  checkMembers('`scheme`', scheme, RULES);
  const { header, hint, algorithm, encoding } = scheme;
  const prefix = scheme.signedPrefix?.bind(scheme);
  const covers: SignaturePart[] = prefix ? ['body', 'time'] : ['body'];
  if (prefix?.('0', 'a') !== prefix?.('0', 'b')) covers.push('id');

  return requestVerifier({
    signs: 'request',
    header,
    hint,
    algorithm,
    encoding,
    decodeKey: scheme.decodeKey?.bind(scheme),
    covers,
    read: ({ headers }) => scheme.read(headers),
    write: (parts) => ({ headers: scheme.write(parts) }),
    content: ({ timestamp, id, body }) => (prefix ? [prefix(timestamp, id), body] : [body]),
  });
}
