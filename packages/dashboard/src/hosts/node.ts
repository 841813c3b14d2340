import type { IncomingHttpHeaders } from 'node:http';

/** HTTP/2 has the host under another name. */
export const headerReader =
  (headers: IncomingHttpHeaders) =>
  (name: string): string | undefined =>
    (headers[name] ?? (name === 'host' ? headers[':authority'] : undefined))?.toString();

export const bytesOf = async (response: Response): Promise<Buffer> =>
  Buffer.from(await response.arrayBuffer());
