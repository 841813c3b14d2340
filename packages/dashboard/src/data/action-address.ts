import { quote } from '@hookonce/core/internal';
import type { Params } from '../lib/links.ts';
import { invalidAddress } from '../page-error.ts';
import type { Visit } from '../visit.ts';
import {
  type Filter,
  isReversed,
  REVERSED,
  readFilter,
  readOne,
  readReason,
  refuseEmpty,
  unknownName,
  wildcardIn,
} from './filter.ts';
import type { ActionKind } from './scoped-inbox.ts';

/** What the address of a replay, a dismissal or an erasure says. */
export interface ActionAddress {
  kind: ActionKind;
  /** It makes the plan. After that it is only shown, and used to count again. */
  filter: Filter;
  /** The id of an earlier plan, whose events are left out. */
  except: string | undefined;
  plan: string | undefined;
  reason: string | undefined;
  resetOnce: boolean;
  /** How the person came to this plan: by confirming it, or by asking for a replay that had begun. */
  after: string | undefined;
}

const OWN_NAMES = { replay: ['resetOnce'], dismiss: ['reason'], erase: [] };

/** A mistyped or missing filter would reach more events than were meant. */
export function readAddress({ inbox, query, zone }: Visit, kind: ActionKind): ActionAddress {
  inbox.checkOperator();
  const unknown = unknownName(query, ['plan', 'except', 'after', ...OWN_NAMES[kind]]);
  if (unknown !== undefined) throw invalidAddress(`${quote(unknown)} is not a filter.`);
  refuseEmpty(query);
  const filter = readFilter(query, zone);
  if (Object.keys(filter).length === 0)
    throw invalidAddress('Choose the events with a filter first.');
  if (kind === 'erase' && filter.consumer)
    throw invalidAddress(
      'An event is erased for all its consumers, so the filter cannot name one.',
    );
  if (isReversed(filter)) throw invalidAddress(REVERSED);
  const wildcard = wildcardIn(filter);
  if (wildcard) throw invalidAddress(wildcard);
  return {
    kind,
    filter,
    except: readOne(query, 'except'),
    plan: readOne(query, 'plan'),
    reason: readReason(query),
    resetOnce: readOne(query, 'resetOnce') === 'true',
    after: readOne(query, 'after'),
  };
}

/** Without `plan`, the address counts anew. */
export const paramsOf = ({ filter, except, reason }: ActionAddress, plan?: string): Params => ({
  ...filter,
  except,
  plan,
  reason,
});
