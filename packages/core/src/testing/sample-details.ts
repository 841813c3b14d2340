import { createHash } from 'node:crypto';
import { asIsoTime } from '../event/time.ts';
import { type JsonObject, valueAt, withValueAt } from '../lib/json.ts';
import { aName, anObject, type Rule, wholeNumber } from '../lib/rules.ts';
import type { Provider, SamplePlace } from '../provider/provider.ts';

/** What to change in a sample. A time or a signer that its event cannot carry is left out. */
export interface SampleDetails {
  /** The id of its document. */
  subject?: string | undefined;
  occurredAt?: Date | string | number | undefined;
  sequence?: number | undefined;
  /** What is missing is made up from the rest, so two signers never share an id. */
  signer?: { id?: string; email?: string; name?: string } | undefined;
}

export const DETAIL_RULES: Record<keyof SampleDetails, Rule> = {
  subject: aName,
  occurredAt: {
    expected: 'a Date, ISO 8601 text or a Unix time',
    accepts: (value) => asIsoTime(value) !== undefined,
  },
  sequence: wholeNumber(0),
  signer: anObject,
};

const SAFE_DIGITS = /^[1-9]\d{0,14}$/;
const FIRST_TIME_IN_MS = 1e12;

export function withDetails(
  provider: Provider<object>,
  type: string,
  sample: JsonObject,
  details: SampleDetails,
): JsonObject {
  const { subject, sequence, occurredAt, signer } = details;
  const values: Partial<Record<SamplePlace, unknown>> = {
    subject,
    sequence,
    occurredAt,
    ...(signer && signerValues(signer)),
  };
  let payload = sample;
  for (const [place, value] of Object.entries(values) as [SamplePlace, unknown][]) {
    if (value === undefined) continue;
    const paths = pathsOf(provider, type, place, sample);
    if (place === 'subject' && paths.length === 0) {
      throw new TypeError(`Hookonce: this ${provider.name} sample has no place for a \`subject\`.`);
    }
    for (const path of paths) {
      const old = valueAt(path)(sample);
      payload = withValueAt(
        payload,
        path,
        place === 'occurredAt' ? timeLike(old, value) : like(old, value),
      );
    }
  }
  return payload;
}

function pathsOf(
  provider: Provider<object>,
  type: string,
  place: SamplePlace,
  sample: JsonObject,
): readonly string[] {
  const field: unknown = Reflect.get(provider, place);
  const paths =
    provider.samples?.places?.(type)[place] ?? (typeof field === 'string' ? [field] : []);
  // Only where the sample has that part, or a document's event would gain a signer.
  const hasParent = (path: string): boolean =>
    !path.includes('.') || Boolean(valueAt(path.replace(/\.[^.]*$/, ''))(sample));
  return provider.samples ? paths.filter(hasParent) : paths;
}

function signerValues({ id, email, name }: NonNullable<SampleDetails['signer']>) {
  const digits = String(
    createHash('sha256').update(`${id}/${email}/${name}`).digest().readUInt32BE() + 1,
  );
  return {
    signerId: id ?? digits,
    signerEmail: email ?? `signer-${digits}@example.com`,
    signerName: name,
  };
}

const like = (old: unknown, value: unknown): unknown =>
  typeof old === 'number' && SAFE_DIGITS.test(String(value)) ? Number(value) : value;

/** In the form and the unit that the provider uses. */
function timeLike(old: unknown, value: unknown): unknown {
  const time = new Date(asIsoTime(value) as string);
  if (!SAFE_DIGITS.test(String(old))) return time.toISOString();
  const unix = Number(old) < FIRST_TIME_IN_MS ? Math.floor(time.getTime() / 1000) : time.getTime();
  return typeof old === 'number' ? unix : String(unix);
}
