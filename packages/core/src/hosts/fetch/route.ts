import type { MaybePromise } from '../../lib/promises.ts';

/** The second argument of a Next.js route handler. On another host, you can pass it yourself. */
export interface HostRoute {
  params?: MaybePromise<Record<string, string | string[] | undefined>> | undefined;
}

/** The second argument of `tenant`. */
export interface Route {
  /** The parts of a catch-all segment are joined with `/`. */
  params: Record<string, string>;
}

export async function toRoute(route: HostRoute | undefined): Promise<Route> {
  const entries = Object.entries((await route?.params) ?? {}).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, [value].flat().join('/')]],
  );
  return { params: Object.fromEntries(entries) };
}
