// Signclad documents these routes, but not their replies. Each assumption about a reply is checked.
import type { JsonObject, RecoveryApi } from '@hookonce/core';
import { aName, checkOptions, valueAt } from '@hookonce/core/internal';
import {
  createDocumentApi,
  DOCUMENT_RULES,
  type DocumentApiOptions,
  type DocumentVendor,
} from '../api/documents.ts';
import { type ApiRequest, createHttp } from '../api/http.ts';
import { segment } from '../api/options.ts';
import { callOf, DAY_MS, isWithin } from '../api/recovering.ts';
import { number, type Reply, text } from '../api/reply.ts';
import { onlyListIn } from '../api/undocumented-list.ts';
import type { DocumentApi } from '../esign/document-api.ts';
import { pdfPathOf, routes } from '../shared/signwell-api.ts';
import { signclad } from './index.ts';

interface SigncladApiOptions extends DocumentApiOptions {
  /** The id of the webhook endpoint. `recover` needs it. */
  endpointId?: string | undefined;
}

const MAX_DEPTH = 4;
// Assumed. The document itself was found a moment before.
const NOT_READY = [404, 409];
const [typeOf, timeOf] = [valueAt('event.type'), valueAt('event.time')];

/**
 * Reads documents and their files, and asks for a resend of deliveries of the last 30 days.
 *
 * @example
 * await inbox.recover({ namespace: 'contracts', api: signcladApi({ token, endpointId }), since });
 */
export function signcladApi(options: SigncladApiOptions): RecoveryApi & DocumentApi {
  checkOptions('signcladApi()', options, { ...DOCUMENT_RULES, endpointId: aName });
  const { endpointId } = options;
  const vendor: DocumentVendor = {
    name: 'signcladApi()',
    provider: signclad(),
    baseUrl: 'https://api.signclad.com/api/v1',
    ...routes,
    signedFiles: async ({ id, file }) => [
      await file({ path: pdfPathOf(id), allow: NOT_READY }, { name: id }),
    ],
    auditTrail: ({ id, file }) =>
      file(
        { path: pdfPathOf(id), query: { audit_only: true }, allow: NOT_READY },
        { name: `${id}-audit` },
      ),
  };
  const http = createHttp(vendor, options);

  return {
    ...createDocumentApi(vendor, options),
    reachMs: 30 * DAY_MS,
    // The order of the log is not known, so all of it is read.
    async *sent(search) {
      if (!endpointId)
        throw new TypeError('Hookonce: to recover, signcladApi() needs `endpointId`.');
      const path = `/webhook_endpoints/${segment(endpointId)}/deliveries`;
      const call = callOf(search);
      for await (const reply of http.pages({ path }, (last) => nextOf(last, path), call)) {
        for (const delivery of onlyListIn(reply).items) {
          const body = bodyIn(delivery);
          // A ping may have no event.
          if (!body && Object.values(delivery).includes('ping')) continue;
          if (!body) throw reply.invalid('lists a delivery without the body that was sent');
          const type = reply.read('event.type', text, body);
          if (type === 'ping') continue;
          if (!isWithin(search, reply.read('event.time', number, body) * 1000)) continue;
          const id = reply.read('event.id', text, body);
          const replay = `${path}/${segment(reply.read('id', text, delivery))}/replay`;
          yield { id, type, resend: () => http.send({ method: 'POST', path: replay }, call) };
        }
      }
    },
  };
}

/** A reply must say that it is the last, or a cursor under another name would hide the rest. */
function nextOf(reply: Reply, path: string): ApiRequest | undefined {
  const { others } = onlyListIn(reply);
  if (others.has_more === false || (others.next_cursor === null && !others.has_more))
    return undefined;
  return { path, query: { cursor: reply.read('next_cursor', text, others) } };
}

/** The body's own shape is documented, so it is found by that: as an object or as JSON, under any name. */
function bodyIn(delivery: JsonObject): JsonObject | undefined {
  let level: unknown[] = [delivery];
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    level = level.map(parsed);
    const body = level.find((value) => timeOf(value) !== undefined || typeOf(value) === 'ping');
    if (body) return body as JsonObject;
    level = level.flatMap((value) => (typeof value === 'object' ? Object.values(value ?? {}) : []));
  }
  return undefined;
}

function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' && value.startsWith('{') ? JSON.parse(value) : value;
  } catch {
    // An excerpt of the endpoint's answer.
    return undefined;
  }
}
