export type Params = Readonly<
  Record<string, string | number | readonly string[] | null | undefined>
>;

/** Stands for `tenant: null`. No value of `tenant` could, since any text can be a tenant's id. */
export const NO_TENANT = 'noTenant';

/** Names the page, where the path cannot. See `placeOf`. */
export const PAGE = 'page';

/** The address of a page, such as "events", from the page that is being shown. */
export type Linker = (page: string, params?: Params) => string;

export function toQuery(params: Params): URLSearchParams {
  const query = new URLSearchParams();
  for (const [name, values = []] of Object.entries(params)) {
    if (values === null) query.append(NO_TENANT, 'true');
    else for (const value of [values].flat()) query.append(name, String(value));
  }
  return query;
}
