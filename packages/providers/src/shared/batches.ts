/** For a sender whose body is an array of events. A lone object counts as one. */
export const eachInArray = (body: unknown): unknown[] => (Array.isArray(body) ? body : [body]);
