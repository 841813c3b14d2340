import type { JsonObject, RecoveryApi, RecoverySearch } from '@hookonce/core';
import { aWholeUrl, checkOptions, narrowing } from '@hookonce/core/internal';
import { createDocumentApi, DOCUMENT_RULES, type DocumentApiOptions } from '../api/documents.ts';
import { createHttp, type Http } from '../api/http.ts';
import { segment } from '../api/options.ts';
import { callOf, pulledFrom } from '../api/recovering.ts';
import { objects, type Reply, text } from '../api/reply.ts';
import type { DocumentApi } from '../esign/document-api.ts';
import { vendor } from './documents.ts';

interface PandadocApiOptions extends DocumentApiOptions {
  /** Your endpoint's URL. Without it, the deliveries of all the workspace's subscriptions are read. */
  endpointUrl?: string;
}

const EVENTS = '/public/v1/webhook-events';

/**
 * Reads documents and their files, and pulls events from PandaDoc's delivery log.
 *
 * @example
 * await inbox.recover({ namespace: 'contracts', api: pandadocApi({ token }), since });
 */
export function pandadocApi(options: PandadocApiOptions): RecoveryApi & DocumentApi {
  checkOptions('pandadocApi()', options, { ...DOCUMENT_RULES, endpointUrl: narrowing(aWholeUrl) });
  const http = createHttp(vendor, options);
  const endpoint = options.endpointUrl && withoutSignature(options.endpointUrl);

  return {
    ...createDocumentApi(vendor, options),
    async *sent(search) {
      for await (const uuid of deliveryIds(http, search)) {
        const reply = await http.send({ path: `${EVENTS}/${segment(uuid)}` }, callOf(search));
        if (endpoint && withoutSignature(reply.read('url', text)) !== endpoint) continue;
        const body = Buffer.from(reply.read('request_body', text));
        for (const event of batchIn(reply, body)) yield pulledFrom(body, event);
      }
    },
  };
}

/** The reply has no total, and a page may be shorter than asked. So only an empty one is the end. */
async function* deliveryIds(http: Http, search: RecoverySearch): AsyncGenerator<string> {
  const range = { since: search.since.toISOString(), to: search.until.toISOString() };
  let page = 0;
  const next = () => ({ path: EVENTS, query: { count: 100, page: ++page, ...range } });
  let previous: string | undefined;
  for await (const reply of http.pages(next(), next, callOf(search))) {
    const ids = reply.read('items', objects).map((item) => reply.read('uuid', text, item));
    if (ids.length === 0) return;
    if (ids.join() === previous) throw reply.invalid('repeats the page before it');
    previous = ids.join();
    yield* ids;
  }
}

function batchIn(reply: Reply, body: Buffer): JsonObject[] {
  try {
    return reply.read('', objects, [JSON.parse(body.toString())].flat());
  } catch {
    throw reply.invalid('has no `request_body` that is the JSON of events');
  }
}

function withoutSignature(address: string): string {
  if (!URL.canParse(address)) return address;
  const url = new URL(address);
  url.searchParams.delete('signature');
  return url.href;
}
