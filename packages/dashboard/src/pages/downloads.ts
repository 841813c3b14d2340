import type { ExportedDelivery } from '@hookonce/core';
import { PREVIEW_BYTES } from '../data/payload.ts';
import { holdsCredential, mustHideProof } from '../data/proofs.ts';
import { notAllowed, PageError } from '../page-error.ts';
import type { Visit } from '../visit.ts';

/** The bytes as they arrived, or the event's own payload if its batch's body is gone. */
export async function downloadBody(visit: Visit, ref: string): Promise<Response> {
  const { bodyBase64, isSigned = true } = await deliveryOf(visit, ref);
  return attachment(
    isSigned ? `body-${ref}.bin` : `unsigned-payload-${ref}.json`,
    'application/octet-stream',
    Buffer.from(bodyBase64, 'base64'),
  );
}

/** The saved delivery that `hookonce verify` checks. */
export async function downloadEvidence(visit: Visit, ref: string): Promise<Response> {
  const delivery = await deliveryOf(visit, ref);
  // With the credential masked, the file would not verify.
  if (visit.access.role !== 'operator' && holdsCredential(delivery)) {
    throw notAllowed('Its URL or headers hold a credential, so only an operator can download it.');
  }
  const json = JSON.stringify(delivery, null, 2);
  return attachment(`delivery-${ref}.json`, 'application/json', Buffer.from(`${json}\n`));
}

/** Only a real `ref` finds one, so it is then safe in a file name. */
async function deliveryOf({ inbox, access }: Visit, ref: string): Promise<ExportedDelivery> {
  const delivery = await inbox.delivery(ref);
  if (delivery && mustHideProof(access, await inbox.event(ref, PREVIEW_BYTES))) {
    throw notAllowed(
      'Others could be forged from this delivery, so only an operator can download it.',
    );
  }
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
