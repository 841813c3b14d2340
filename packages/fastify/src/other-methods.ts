import type { FastifyInstance, RouteOptions } from 'fastify';

type Strategy = Parameters<FastifyInstance['addConstraintStrategy']>[0];
type Storage = ReturnType<Strategy['storage']>;

const CONSTRAINT = 'hookonceFallback';

// Fastify throws when a method and path are taken twice, and a plugin cannot know which routes the
// app will add after it. A constraint lets both exist. Its value says whether ours is still needed.
const FALLBACK: Strategy = {
  name: CONSTRAINT,
  deriveConstraint: () => true,
  validate() {},
  storage() {
    let route: { isNeeded: () => boolean; stored: Parameters<Storage['set']>[1] } | undefined;
    return {
      set(isNeeded, stored) {
        route = { isNeeded: isNeeded as () => boolean, stored };
      },
      get: () => (route?.isNeeded() ? route.stored : null),
    };
  },
};

/** Sends every method but `taken` to the route, unless the app has its own on that path. */
export function routeOtherMethods(
  app: FastifyInstance,
  taken: readonly string[],
  route: () => Omit<RouteOptions, 'method'>,
): void {
  if (!app.hasConstraintStrategy(CONSTRAINT)) app.addConstraintStrategy(FALLBACK);

  for (const method of app.supportedMethods.filter((each) => !taken.includes(each))) {
    const options = route();
    const { url, constraints = {} } = options;
    const isNeeded = (): boolean =>
      !urlsOf(app.prefix, url).some((each) => app.hasRoute({ method, url: each, constraints }));
    app.route({
      ...options,
      method,
      constraints: { ...constraints, [CONSTRAINT]: isNeeded },
      // Keeps it out of @fastify/swagger's document.
      schema: { ...options.schema, ...{ hide: true } },
    });
  }
}

/** As Fastify joins them. The root of a prefix has two spellings. */
function urlsOf(prefix: string, path: string): string[] {
  const base = prefix.replace(/\/$/, '');
  return base && path === '/' ? [base, `${base}/`] : [base + path];
}
