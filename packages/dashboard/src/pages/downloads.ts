import type { ExportedDelivery } from '@hookonce/core';
import { PageError } from '../page-error.ts';
import type { Visit } from '../visit.ts';

/** The bytes as they arrived. */
export async function downloadBody(visit: Visit, ref: string): Promise<Response> {
  const { bodyBase64 } = await deliveryOf(visit, ref);
  return attachment(
    `body-${ref}.bin`,
    'application/octet-stream',
    Buffer.from(bodyBase64, 'base64'),
  );
}

/** The saved delivery that `hookonce verify` checks. */
export async function downloadEvidence(visit: Visit, ref: string): Promise<Response> {
  const json = JSON.stringify(await deliveryOf(visit, ref), null, 2);
  return attachment(`delivery-${ref}.json`, 'application/json', Buffer.from(`${json}\n`));
}

/** Only a real `ref` finds one, so it is then safe in a file name. */
async function deliveryOf({ inbox }: Visit, ref: string): Promise<ExportedDelivery> {
  const delivery = await inbox.delivery(ref);
  if (delivery) return delivery;
  throw new PageError(
    404,
    'Nothing to download',
    'No such event is kept, or its bytes were erased.',
  );
}

function attachment(name: string, type: string, body: Buffer): Response {
  const headers = { 'content-type': type, 'content-disposition': `attachment; filename="${name}"` };
  return new Response(body, { headers });
}
