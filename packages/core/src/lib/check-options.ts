import { isJsonObject } from './json.ts';

/** What one option may be. `expected` completes the sentence "`name` must be ...". */
export interface Rule {
  expected: string;
  accepts(value: unknown): boolean;
  required?: boolean;
}

/** Throws a TypeError for an unknown, missing or unfit option. `undefined` counts as not given. */
export function checkOptions(owner: string, options: unknown, rules: Record<string, Rule>): void {
  if (!isJsonObject(options)) {
    throw new TypeError(`Hookonce: ${owner} takes an options object, got ${describe(options)}.`);
  }
  for (const name of Object.keys(options)) {
    if (Object.hasOwn(rules, name)) continue;
    const known = Object.keys(rules).join(', ');
    throw new TypeError(`Hookonce: ${owner} has no option \`${name}\`. Its options: ${known}.`);
  }
  for (const [name, rule] of Object.entries(rules)) {
    const value = options[name];
    if (value === undefined ? !rule.required : rule.accepts(value)) continue;
    throw new TypeError(
      `Hookonce: \`${name}\` of ${owner} must be ${rule.expected}, got ${describe(value)}.`,
    );
  }
}

// Text is never shown: it could be a secret in the wrong place.
function describe(value: unknown): string {
  if (typeof value === 'string') return value === '' ? 'an empty string' : 'a string';
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

export const required = (rule: Rule): Rule => ({ ...rule, required: true });

export const wholeNumber = (min: number, max: number = Number.MAX_SAFE_INTEGER): Rule => ({
  expected: `a whole number from ${min} ${max === Number.MAX_SAFE_INTEGER ? 'up' : `to ${max}`}`,
  accepts: (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
});

export const oneOf = (...values: readonly (string | boolean)[]): Rule => ({
  expected: values.map((value) => (typeof value === 'string' ? `'${value}'` : value)).join(' or '),
  accepts: (value) => values.includes(value as string),
});

export const withMethods = (expected: string, ...methods: readonly string[]): Rule => ({
  expected,
  accepts: (value) =>
    isJsonObject(value) && methods.every((method) => typeof value[method] === 'function'),
});

/** A delay in milliseconds. Node fires a longer timer at once. */
export const aDelay: Rule = wholeNumber(1, 2 ** 31 - 1);

export const aFunction: Rule = {
  expected: 'a function',
  accepts: (value) => typeof value === 'function',
};

export const aName: Rule = {
  expected: 'a non-empty string',
  accepts: (value) => typeof value === 'string' && value !== '',
};

export const aHeaderName: Rule = {
  expected: 'a header name',
  accepts: (value) => typeof value === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(value),
};

export const aPath: Rule = {
  expected: "a path that starts with '/'",
  accepts: (value) => typeof value === 'string' && value.startsWith('/'),
};

export const anObject: Rule = { expected: 'an object', accepts: isJsonObject };

/** For an option that gets a fuller check of its own. */
export const anything: Rule = { expected: 'given', accepts: () => true };
