/** Not `Response.redirect`, which needs a whole URL and has headers that cannot be added to. */
export const seeOther = (location: string): Response =>
  new Response(null, { status: 303, headers: { location } });
