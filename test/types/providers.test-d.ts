import {
  createReceiver,
  type EventOf,
  type JsonObject,
  type OpenEvents,
  type Provider,
  type UnlistedType,
} from '@hookonce/core';
import { webhook } from '@hookonce/express';
import {
  acrobatSign,
  type BbSignEvents,
  type BoldsignEvents,
  bbSign,
  boldsign,
  type CecursignEvents,
  type DocusignEvents,
  documenso,
  docuseal,
  docusign,
  dropboxSign,
  github,
  pandadoc,
  shopify,
  signclad,
  signwell,
  slack,
  standardWebhooks,
  stripe,
  suresign,
  whatsapp,
  yousign,
  zohoSign,
} from '@hookonce/providers';
import type { EventPayloadMap, PushEvent } from '@octokit/webhooks-types';
import type { Request } from 'express';
import type Stripe from 'stripe';
import { expectTypeOf, test } from 'vitest';

const secret = 'secret';
const consent = { allowUnsignedPayload: true } as const;

declare function payloadsOf<Events extends object>(provider: Provider<Events>): Events;

test("Stripe's own union types each handler", () => {
  const provider = stripe<Stripe.Event>();
  createReceiver({
    provider,
    secret,
    on: {
      'invoice.paid': ({ payload }) =>
        expectTypeOf(payload.data.object).toEqualTypeOf<Stripe.Invoice>(),
    },
  });
  // @ts-expect-error: Stripe has no such type.
  createReceiver({ provider, secret, on: { 'invoice.payed': () => {} } });
});

test('plugged-in types narrow in attach mode', () => {
  const req = {} as Request;
  const payment = webhook({ provider: stripe<Stripe.Event>(), secret }).event(req);
  if (payment.type === 'customer.created') {
    expectTypeOf(payment.payload.data.object).toEqualTypeOf<Stripe.Customer>();
  }
  const change = webhook({ provider: github<EventPayloadMap>(), secret }).event(req);
  if (change.type === 'push') expectTypeOf(change.payload).toEqualTypeOf<PushEvent>();

  type Mine = { one: { mine: 1 }; two: { mine: 2 } };
  const own = webhook({ provider: shopify<Mine>(), secret }).event(req);
  if (own.type === 'one') expectTypeOf(own.payload).toEqualTypeOf<{ mine: 1 }>();
  const added = webhook({ provider: yousign<Mine>(), secret }).event(req);
  if (added.type === 'one') expectTypeOf(added.payload).toEqualTypeOf<{ mine: 1 }>();
  const open = webhook({ provider: github(), secret }).event(req);
  expectTypeOf(open.type).toEqualTypeOf<string>();
});

test("a thin event lacks the methods that only Stripe's SDK adds", () => {
  const events = payloadsOf(stripe<Stripe.Event | Stripe.V2.Core.EventNotification>());
  const thin = events['v1.billing.meter.error_report_triggered'];
  expectTypeOf(thin.related_object.id).toBeString();
  expectTypeOf(thin).not.toHaveProperty('fetchEvent');
  expectTypeOf(thin).not.toHaveProperty('fetchRelatedObject');
});

test("Octokit's event map types each handler", () => {
  createReceiver({
    provider: github<EventPayloadMap>(),
    secret,
    on: {
      push: ({ payload }) => expectTypeOf(payload).toEqualTypeOf<PushEvent>(),
      pull_request: ({ payload }) => {
        if (payload.action === 'closed') expectTypeOf(payload.pull_request.merged).toBeBoolean();
      },
    },
  });
});

test('without type arguments, the general presets take any type', () => {
  expectTypeOf(payloadsOf(stripe())).toEqualTypeOf<OpenEvents>();
  expectTypeOf(payloadsOf(github())).toEqualTypeOf<OpenEvents>();
  expectTypeOf(payloadsOf(shopify())).toEqualTypeOf<OpenEvents>();
  expectTypeOf(payloadsOf(slack())).toEqualTypeOf<OpenEvents>();
  expectTypeOf(payloadsOf(standardWebhooks())).toEqualTypeOf<OpenEvents>();
  createReceiver({
    provider: stripe(),
    secret,
    on: { anything: ({ payload }) => expectTypeOf(payload).toEqualTypeOf<JsonObject>() },
  });
});

test('each e-signature preset types its payloads', () => {
  expectTypeOf(payloadsOf(suresign()).signer_completed.signer_id).toBeString();
  expectTypeOf(payloadsOf(signclad()).document_signed.event.sequence).toBeNumber();
  expectTypeOf(payloadsOf(bbSign())['signer.signed'].data.signer.email).toBeString();
  expectTypeOf(payloadsOf(docusign())['recipient-completed'].data.recipientId).toBeString();
  expectTypeOf(payloadsOf(docusign())['envelope-sent'].data).not.toHaveProperty('recipientId');
  expectTypeOf(payloadsOf(boldsign()).TemplateCreated.data.templateId).toBeString();
  expectTypeOf(payloadsOf(yousign())['signer.done'].data.signer.id).toBeString();
  expectTypeOf(payloadsOf(docuseal())['form.completed'].data.submission_id).toBeNumber();
  expectTypeOf(payloadsOf(signwell(consent)).document_signed.data.object.recipients).toBeArray();
  const { signature_request } = payloadsOf(dropboxSign(consent)).signature_request_signed;
  expectTypeOf(signature_request.signature_request_id).toBeString();
});

test('the type narrows an event, and unlisted types stay reachable', () => {
  const event = {} as EventOf<BoldsignEvents>;
  if (event.type === 'Completed') expectTypeOf(event.payload.data.documentId).toBeString();
  expectTypeOf<UnlistedType>().toExtend<EventOf<BbSignEvents>['type']>();
});

test("CecurSign's short payload must be ruled out first", () => {
  const { data } = {} as CecursignEvents['ENVELOPE_COMPLETED'];
  // @ts-expect-error: a short payload has no such field.
  data.totalSigners;
  if (!data.payloadIncomplete) expectTypeOf(data.totalSigners).toBeNumber();
});

test("a user's types join a preset's, and win where both list one", () => {
  type Mine = { 'template-created': { mine: 1 }; 'envelope-sent': { mine: 2 } };
  const events = payloadsOf(docusign<Mine>());
  expectTypeOf(events['template-created']).toEqualTypeOf<{ mine: 1 }>();
  expectTypeOf(events['envelope-sent']).toEqualTypeOf<{ mine: 2 }>();
  expectTypeOf(events['envelope-voided']).toEqualTypeOf<DocusignEvents['envelope-voided']>();
});

test('a scheme that leaves the payload unsigned needs consent', () => {
  // @ts-expect-error: no consent.
  dropboxSign();
  // @ts-expect-error: no consent.
  signwell({ allowUnsignedPayload: false });
  // @ts-expect-error: no consent.
  signclad({ scheme: 'legacy-hash' });
  // @ts-expect-error: no consent.
  acrobatSign({ clientIds: ['a'] });
  dropboxSign({ scheme: 'content-sha256' });
});

test("a batch's events are typed one by one, as the other e-signature presets' are", () => {
  const consent = { allowUnsignedPayload: true } as const;
  expectTypeOf(payloadsOf(pandadoc()).recipient_completed.data.id).toBeString();
  expectTypeOf(payloadsOf(acrobatSign(consent)).AGREEMENT_EXPIRED.agreement.id).toBeString();
  expectTypeOf(payloadsOf(documenso(consent)).DOCUMENT_SENT.payload.envelopeId).toBeString();
  expectTypeOf(payloadsOf(zohoSign()).RequestViewed.requests.request_id).toBeString();
  expectTypeOf(
    payloadsOf(whatsapp({ verifyToken: 't' })).status.status,
  ).toEqualTypeOf<JsonObject>();
});
