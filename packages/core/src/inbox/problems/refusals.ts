// Deliveries that did not get in. The problem lasts until their sender gets in again.
import type { Program } from '../../db/operations.ts';
import { groupBy } from '../../lib/group-by.ts';
import { toMs, toUs } from '../../lib/microseconds.ts';
import { DAY_MS, fromNow, HOUR_MS, plural } from '../../lib/words.ts';
import type { Overview } from '../admin/find.ts';
import { countHeld, type HeldCount, idOfColumns } from '../held/caps.ts';
import { readRefusals, UNKNOWN_TENANT } from '../log/refusals.ts';
import type { RefusalRow } from '../tables.ts';
import { type Accepted, lastAccepted, type Sender } from './last-accepted.ts';
import { type InboxProblem, type Owner, problemOf, withRestAsOne } from './problem.ts';

interface Reason {
  title: string;
  advice: string;
  /** Scanners and former customers cause these, so one burst of them is not urgent. */
  isCommon?: true;
  /** One delivery can be refused so while the others get in, so it is shown for a day. */
  isSingle?: true;
  isHeld?: true;
}

const SIGNATURES = 'Signatures are being refused';
const DELIVERIES = 'Deliveries are being refused';
const CHECK_PROVIDER = "Check that the endpoint's `provider` is the one that sends to it.";

const REASONS: Record<string, Reason> = {
  signature_mismatch: {
    title: SIGNATURES,
    advice: "Copy the secret again from the provider's settings, since it has probably changed.",
    isHeld: true,
  },
  signature_missing: {
    title: SIGNATURES,
    advice: "Turn signing on in the provider's settings, and check that no proxy drops its header.",
    isCommon: true,
  },
  signature_malformed: { title: SIGNATURES, advice: CHECK_PROVIDER, isCommon: true },
  [UNKNOWN_TENANT]: {
    title: 'Deliveries name an unknown tenant',
    advice:
      'The `tenant` function found none. Check it, and the URL that the provider was given. If the tenant has left, turn its webhook off.',
    isCommon: true,
    isSingle: true,
  },
  timestamp_out_of_range: { title: DELIVERIES, advice: "Check the clock of the app's server." },
  secret_unavailable: {
    title: DELIVERIES,
    advice: "The app could not look up the secret. Check the app's log.",
  },
  body_consumed: {
    title: DELIVERIES,
    advice: 'A body parser reads the request first. Mount the webhook before it.',
  },
  body_too_large: {
    title: DELIVERIES,
    advice: "Raise the endpoint's `maxBodyBytes`, or have the provider send less.",
    isSingle: true,
  },
  payload_invalid: { title: DELIVERIES, advice: CHECK_PROVIDER, isSingle: true, isHeld: true },
};

/** A sender that retries is refused in several hours. */
const LASTING_HOURS = 3;

const COME_BACK =
  'The fix brings the held deliveries back, as soon as a new one is accepted or you call `inbox.recheck()` with the secret.';
const RECOVER = 'call `inbox.recover()` or have the provider resend';

type Hours = [RefusalRow, ...RefusalRow[]];

export function* refusalsOf(asked: Owner['tenant'], overview: Overview): Program<InboxProblem[]> {
  const column = asked === null ? '' : asked;
  const shares = (yield* countHeld(column)).map((its) => ({ ...its, tenant: its.tenant ?? '' }));
  const rows = (yield* readRefusals(column)).filter(({ code }) => Object.hasOwn(REASONS, code));
  // The refusals of only so many tenants are counted, but all are held.
  const counted = new Set(rows.filter(({ code }) => REASONS[code]?.isHeld).map(idOfColumns));
  rows.push(...shares.filter((its) => !counted.has(idOfColumns(its))).map(asRefusal));

  const senders = groupBy(
    rows.sort((a, b) => a.lastAt - b.lastAt),
    idOfColumns,
  );
  const accepted = yield* lastAccepted(senders.map(toSender), overview);
  const heldOf = new Map(shares.map((its) => [idOfColumns(its), its]));
  const problems = senders.flatMap((all) => {
    const [id, { namespace, tenant }] = [idOfColumns(all[0]), all[0]];
    const owner = { namespace, tenant: tenant || asked };
    return problemsOf(owner, all, accepted.get(id) as Accepted, heldOf.get(id));
  });

  return groupBy(problems, ({ kind, namespace }) => `${kind} ${namespace}`).flatMap((its) => {
    const [{ kind, namespace }] = its;
    const titleOf = (others: number): string =>
      `Deliveries are ${kind} in ${plural(others, 'more case')}`;
    return withRestAsOne(its, { namespace: namespace as string, tenant: asked }, kind, titleOf);
  });
}

function asRefusal(held: HeldCount & Pick<Sender, 'namespace' | 'tenant'>): RefusalRow {
  const [{ namespace, tenant, count }, lastAt] = [held, held.lastAt.getTime()];
  const hour = Math.floor(lastAt / HOUR_MS);
  return { namespace, tenant, code: 'signature_mismatch', count, lastAt, hour };
}

function toSender(all: Hours): Sender {
  const [{ namespace, tenant, hour }] = all;
  return { namespace, tenant, fromUs: toUs(hour * HOUR_MS), toUs: toUs(lastOf(all)) };
}

const lastOf = (hours: RefusalRow[]): number => hours.at(-1)?.lastAt ?? 0;

function problemsOf(
  owner: Owner,
  all: Hours,
  { deliveredUs, isRechecked }: Accepted,
  held: HeldCount | undefined,
): InboxProblem[] {
  let isHeldTold = false;
  const problems = groupBy(all, ({ code }) => code).flatMap((hours) => {
    const { isHeld, isSingle } = REASONS[hours[0].code] as Reason;
    if (isHeld && isRechecked && !held) return [];
    const shutOut = hours.filter(({ lastAt }) => lastAt > toMs(deliveredUs));
    const recent = isSingle ? hours.filter(({ lastAt }) => lastAt > Date.now() - DAY_MS) : [];
    const told = shutOut.length > 0 ? shutOut : recent;
    if (told.length === 0) return [];
    isHeldTold ||= isHeld === true;
    return refused(owner, told as Hours, toMs(deliveredUs), isHeld && held);
  });
  return held && !isHeldTold ? [...problems, stillHeld(owner, held)] : problems;
}

function refused(
  owner: Owner,
  hours: Hours,
  deliveredAt: number,
  held: HeldCount | undefined,
): InboxProblem {
  const [{ code, hour, lastAt: firstAt }] = hours;
  const isShutOut = lastOf(hours) > deliveredAt;
  // An hour's count does not say how many came before the last delivery that got in.
  const upTo = isShutOut && deliveredAt >= hour * HOUR_MS ? 'Up to ' : '';
  const { title, advice, isCommon } = REASONS[code] as Reason;
  const count = hours.reduce((sum, hour) => sum + hour.count, 0);
  const why = code === UNKNOWN_TENANT ? '' : ` with \`${code}\``;
  const sinceThen = isShutOut ? 'Nothing has been accepted' : 'Other events have come in';
  return problemOf(owner, {
    identity: ['refused', code],
    kind: 'refused',
    isUrgent: isShutOut && (!isCommon || hours.length >= LASTING_HOURS),
    count,
    since: new Date(firstAt),
    title,
    detail:
      `${count > 1 ? upTo : ''}${plural(count, 'was', 'were')} refused${why}, the latest ${fromNow(new Date(lastOf(hours)))}. ` +
      `${sinceThen} since.${held ? ` ${describe(held)}` : ''}`,
    advice: `${advice} ${held ? COME_BACK + forTheRest(held) : `For what was missed, ${RECOVER}.`}`,
  });
}

function stillHeld(owner: Owner, held: HeldCount): InboxProblem {
  return problemOf(owner, {
    identity: ['held'],
    kind: 'held',
    isUrgent: false,
    count: held.count,
    since: held.firstAt,
    title: 'Refused deliveries are held',
    detail: `${describe(held)} The latest came ${fromNow(held.lastAt)}, and other events have come in since.`,
    advice: `If they may have been signed with another secret of this sender, call \`inbox.recheck()\` with it. Forged ones never pass, and need nothing from you.${forTheRest(held)}`,
  });
}

const describe = ({ count, expiresAt, isFull }: HeldCount): string =>
  `${plural(count, 'delivery is', 'deliveries are')} held, and the oldest is deleted ${fromNow(expiresAt)}.${isFull ? ' There is no room for more.' : ''}`;

const forTheRest = ({ isFull }: HeldCount): string =>
  isFull ? ` For those that found no room, ${RECOVER}.` : '';
