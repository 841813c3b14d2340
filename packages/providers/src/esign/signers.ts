import type { Signer } from './lifecycle.ts';

/** From least to most. A signer keeps the furthest that any event has shown. */
const STATUSES = ['sent', 'bounced', 'viewed', 'declined', 'signed'] as const;

export interface SignerState extends Signer {
  status: (typeof STATUSES)[number];
}

/** `at` is when the email and name were seen, in Unix milliseconds, or 0. */
export interface SeenSigner extends SignerState {
  at: number;
}

const keyOf = ({ id, email }: Signer): string =>
  id === undefined ? `email ${email?.toLowerCase()}` : `id ${id}`;
const compareText = (a = '', b = ''): number => Number(a > b) - Number(a < b);
const furthest = (a: SignerState, b: SignerState): SignerState['status'] =>
  STATUSES.indexOf(a.status) > STATUSES.indexOf(b.status) ? a.status : b.status;

export function withSigner(seen: readonly SeenSigner[], added: SeenSigner): SeenSigner[] {
  const known = seen.find((each) => keyOf(each) === keyOf(added)) ?? added;
  // The latest details that have an email. The text settles a tie, so that order cannot.
  const order =
    Number(Boolean(known.email)) - Number(Boolean(added.email)) ||
    known.at - added.at ||
    compareText(known.name, added.name) ||
    compareText(known.email, added.email);
  const merged = { ...(order > 0 ? known : added), status: furthest(known, added) };
  return [...seen.filter((each) => each !== known), merged].sort((a, b) =>
    compareText(keyOf(a), keyOf(b)),
  );
}

/** A signer who was named only by email is the one with an id and that email, if there is just one. */
export function toSigners(seen: readonly SeenSigner[]): SignerState[] {
  const signers = seen.map(({ at: _, ...signer }) => signer);
  const byEmail = new Map<string | undefined, SignerState | 'shared'>();
  for (const signer of signers.filter(({ id }) => id !== undefined)) {
    const email = signer.email?.toLowerCase();
    byEmail.set(email, byEmail.has(email) ? 'shared' : signer);
  }
  return signers.filter((signer) => {
    const owner = signer.id === undefined && byEmail.get(signer.email?.toLowerCase());
    if (!owner || owner === 'shared') return true;
    owner.status = furthest(owner, signer);
    return false;
  });
}
