import type { BodySource } from './body.ts';
import type { HeaderMap, HeadersInput } from './headers.ts';

/** A request, in no framework's terms. */
export interface ReceiverRequest {
  /** Default `'POST'`. */
  method?: string | undefined;
  /** As the host got it: a path with its query, or a whole URL. */
  url?: string | undefined;
  headers: HeadersInput;
  body: BodySource;
}

/** All that is known of a request before its body is read. */
export interface RequestHead {
  method: string;
  /** With `publicUrl`, the whole URL as the provider called it. Otherwise as the host got it. */
  url: string;
  /** What follows the `?` in the request, undecoded. */
  query: string;
  headers: HeaderMap;
}
