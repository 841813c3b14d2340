import { type Delivery, type Handler, handlersIn, type Route, toRoute } from './handlers.ts';

/** A handler that keeps records of its own, as a queue does, which `forget` has to remove too. */
export interface RecordKeeper {
  /** Returns the function that removes its record of a key. */
  linkForget(): (key: string) => Promise<void>;
  /**
   * A variant that takes its own record as proof that an event is finished. That is safe only
   * where `forget` removes the record, so only a receiver that has linked `forget` calls it.
   */
  readonly trustingRecords?: Handler;
}

/** Routes the `on` option, and lists what `forget` has to call for the record keepers in it. */
export function linkHandlers(on: unknown): {
  route: Route;
  forgetters: ((key: string) => Promise<void>)[];
} {
  const handlers: Map<string, Handler & Partial<RecordKeeper>> = handlersIn<Delivery>(on);
  const forgetters = [...new Set(handlers.values())].flatMap((each) => each.linkForget?.() ?? []);
  for (const [type, { linkForget, trustingRecords }] of handlers) {
    if (linkForget && trustingRecords) handlers.set(type, trustingRecords);
  }
  return { route: toRoute(handlers, on), forgetters };
}
