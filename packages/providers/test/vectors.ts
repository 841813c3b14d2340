import * as presets from '../src/index.ts';

/**
 * One delivery for each scheme, signed with the harness's SECRET at its NOW. The digests and keys
 * were computed with Python's hmac and hashlib. Keys are stored, so none of them may change.
 */
export const VECTORS = [
  {
    label: 'suresign',
    provider: presets.suresign(),
    json: '{"client_id":"w1","data":{"client_id":"other"},"esign_client_id":"d1","event_type":"signer_completed"}',
    headers: {
      'suresign-signature':
        't=1790000000,v1=f0b2f9db13edde0063543e190c92dd48a272d5d94ad375981892d9aca2fc9645',
    },
    event: {
      provider: 'suresign',
      id: 'w1',
      type: 'signer_completed',
      key: 'suresign::w1',
      subject: 'd1',
    },
  },
  {
    label: 'signclad',
    provider: presets.signclad(),
    json: '{"event":{"id":"e1","time":1790000000,"type":"document_signed","sequence":3},"data":{"object":{"id":"d1"}}}',
    headers: {
      'x-signclad-signature':
        't=1790000000,v1=5f97ed819e2d0a411dfef127a1fab40cdda73191231330a54e57fdf3e1836fc3',
    },
    event: {
      provider: 'signclad',
      id: 'e1',
      type: 'document_signed',
      key: 'signclad::e1',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: 'd1',
      sequence: 3,
    },
  },
  {
    label: 'signclad with the legacy hash',
    provider: presets.signclad({ scheme: 'legacy-hash', allowUnsignedPayload: true }),
    json: '{"event":{"id":"e1","time":1790000000,"type":"document_signed","hash":"76e481b6ebc796c20909468c02f3a77f767aa8fe2a4f775c530840f87e6c1bcb"}}',
    headers: {},
    event: {
      provider: 'signclad',
      id: 'e1',
      type: 'document_signed',
      key: 'signclad::e1:iHpATFtIiNs5_hyai9fRWn_HrKT8pGmRAaa4hNFuN4A',
      occurredAt: '2026-09-21T14:13:20.000Z',
    },
  },
  {
    label: 'bb-sign',
    provider: presets.bbSign(),
    json: '{"id":"e1","type":"envelope.sent","createdAt":"2026-09-21T14:13:20Z","data":{"envelope":{"id":"d1","title":"Año 🖋"}}}',
    headers: {
      'x-bbsign-signature':
        't=1790000000,v1=4a195b0aecc0bfca927c07f41407d223fa7b5be43dcca2c8ddfbbb69b29e9583',
    },
    event: {
      provider: 'bb-sign',
      id: 'e1',
      type: 'envelope.sent',
      key: 'bb-sign::e1',
      occurredAt: '2026-09-21T14:13:20Z',
      subject: 'd1',
    },
  },
  {
    label: 'cecursign',
    provider: presets.cecursign(),
    json: '{"eventId":"e1","event":"ENVELOPE_VOIDED","timestamp":"2026-09-21T14:13:20.000Z","data":{"envelopeId":"d1"}}',
    headers: {
      'x-cecur-signature':
        't=1790000000,v1=498a57f99d5e19e0c3683e270e610179d512895b33a031b867a02d88915d0611',
    },
    event: {
      provider: 'cecursign',
      id: 'e1',
      type: 'ENVELOPE_VOIDED',
      key: 'cecursign::e1',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: 'd1',
    },
  },
  {
    label: 'stripe',
    provider: presets.stripe(),
    json: '{"id":"evt_1","type":"invoice.paid","created":1790000000,"data":{"object":{"id":"in_1"}}}',
    headers: {
      'stripe-signature':
        't=1790000000,v1=70012f20dac303d95def1d518ae6a95d6041ca109fdaa0569aa55f934281f024',
    },
    event: {
      provider: 'stripe',
      id: 'evt_1',
      type: 'invoice.paid',
      key: 'stripe::evt_1',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: 'in_1',
    },
  },
  {
    label: 'standard-webhooks',
    provider: presets.standardWebhooks(),
    json: '{"type":"user.created","timestamp":"2026-09-21T14:13:20Z"}',
    headers: {
      'webhook-id': 'msg_1',
      'webhook-timestamp': '1790000000',
      'webhook-signature': 'v1,6zkDi0K4rTg5QhWzpiL1i/3g1F9tU9Hlf5l3BkKfKQE=',
    },
    event: {
      provider: 'standard-webhooks',
      id: 'msg_1',
      type: 'user.created',
      key: 'standard-webhooks::msg_1',
      occurredAt: '2026-09-21T14:13:20Z',
    },
  },
  {
    label: 'github',
    provider: presets.github(),
    json: '{"action":"opened"}',
    headers: {
      'x-github-delivery': 'g1',
      'x-github-event': 'issues',
      'x-hub-signature-256':
        'sha256=78e8296aaffdfdb5cf75fa304be48a692655af2b084f8b393ee46d9c4dd6f912',
    },
    event: {
      provider: 'github',
      id: 'g1',
      type: 'issues',
      key: 'github::g1:xw3UWqjM7CxkdcGKlxz53e358YiPsT83qMwGQJUyAuI',
    },
  },
  {
    label: 'shopify',
    provider: presets.shopify(),
    json: '{"id":1,"admin_graphql_api_id":"gid://shopify/Order/1"}',
    headers: {
      'x-shopify-webhook-id': 's1',
      'x-shopify-topic': 'orders/create',
      'x-shopify-triggered-at': '2026-09-21T14:13:20Z',
      'x-shopify-hmac-sha256': '0hbR5TIxeg1ozf46E39iWlq52pp63zjb6t53yte1xt8=',
    },
    event: {
      provider: 'shopify',
      id: 's1',
      type: 'orders/create',
      key: 'shopify::s1:f9fj2Hcx5BegKCR4HdUqh0eLKR0kxFNurxt07I3I_kk',
      occurredAt: '2026-09-21T14:13:20Z',
      subject: 'gid://shopify/Order/1',
    },
  },
  {
    label: 'slack',
    provider: presets.slack(),
    json: '{"type":"event_callback","event_id":"Ev1","event_time":1790000000,"event":{"type":"message"}}',
    headers: {
      'x-slack-request-timestamp': '1790000000',
      'x-slack-signature': 'v0=bc82dd54867c105acd3e50f055c95d2662060923997bdad941f6f4df68f18d10',
    },
    event: {
      provider: 'slack',
      id: 'Ev1',
      type: 'message',
      key: 'slack::Ev1',
      occurredAt: '2026-09-21T14:13:20.000Z',
    },
  },
  {
    label: 'docusign',
    provider: presets.docusign(),
    json: '{"event":"recipient-completed","generatedDateTime":"2026-09-21T14:13:20.1234567Z","data":{"envelopeId":"d1","recipientId":"2"}}',
    headers: { 'x-docusign-signature-1': '/3nTw7S5dYwJVcFPMQ3CjxalytMiiUximjHm7uXo4As=' },
    event: {
      provider: 'docusign',
      id: 'recipient-completed/2026-09-21T14:13:20.1234567Z/d1/2',
      type: 'recipient-completed',
      key: 'docusign::recipient-completed%2F2026-09-21T14%3A13%3A20.1234567Z%2Fd1%2F2',
      occurredAt: '2026-09-21T14:13:20.1234567Z',
      subject: 'd1',
    },
  },
  {
    label: 'dropbox-sign',
    provider: presets.dropboxSign({ allowUnsignedPayload: true }),
    json: '{"event":{"event_type":"signature_request_signed","event_time":"1790000000","event_hash":"961fc19c708d917bb501988a45e724f29504104da9403fdef0aca62192e67118","event_metadata":{"related_signature_id":"s1"}},"signature_request":{"signature_request_id":"d1"}}',
    headers: {},
    event: {
      provider: 'dropbox-sign',
      id: 'signature_request_signed/1790000000/d1/s1',
      type: 'signature_request_signed',
      key: 'dropbox-sign::signature_request_signed%2F1790000000%2Fd1%2Fs1:nRArqjKr9SWJMW4W800jnA6ceO8wYV0F1VV7GgQqeKw',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: 'd1',
    },
  },
  {
    label: 'boldsign',
    provider: presets.boldsign(),
    json: '{"event":{"id":"e1","created":1790000000,"eventType":"Signed"},"data":{"documentId":"d1"}}',
    headers: {
      'x-boldsign-signature':
        't=1790000000,s0=0587d33db0a2815b9996f6f9480f8c851b0f646477938303879f0a24101c2217',
    },
    event: {
      provider: 'boldsign',
      id: 'e1',
      type: 'Signed',
      key: 'boldsign::e1',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: 'd1',
    },
  },
  {
    label: 'yousign',
    provider: presets.yousign(),
    json: '{"event_id":"e1","event_name":"signer.done","event_time":"1790000000","data":{"signature_request":{"id":"d1"}}}',
    headers: {
      'x-yousign-signature-256':
        'sha256=654b18eebec8d799721c9833e30dbc29ff494d6b58c55e39c0d4963f5ea7619d',
    },
    event: {
      provider: 'yousign',
      id: 'e1',
      type: 'signer.done',
      key: 'yousign::e1',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: 'd1',
    },
  },
  {
    label: 'docuseal',
    provider: presets.docuseal(),
    json: '{"event_type":"form.completed","timestamp":"2026-09-21T14:13:20.000Z","data":{"id":7,"submission_id":3}}',
    headers: {
      'x-docuseal-signature':
        '1790000000.388360ced05cd60df27f75769719eab3d59e224b8e70d6117c55085421104cc5',
    },
    event: {
      provider: 'docuseal',
      id: 'form.completed/2026-09-21T14:13:20.000Z/7',
      type: 'form.completed',
      key: 'docuseal::form.completed%2F2026-09-21T14%3A13%3A20.000Z%2F7',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: '3',
    },
  },
  {
    label: 'signwell',
    provider: presets.signwell({ allowUnsignedPayload: true }),
    json: '{"event":{"type":"document_signed","time":1790000000,"hash":"76e481b6ebc796c20909468c02f3a77f767aa8fe2a4f775c530840f87e6c1bcb","related_signer":{"email":"a@example.com"}},"data":{"object":{"id":"d1"}}}',
    headers: {},
    event: {
      provider: 'signwell',
      id: 'document_signed/1790000000/d1/a@example.com',
      type: 'document_signed',
      key: 'signwell::document_signed%2F1790000000%2Fd1%2Fa%40example.com:afxyRkWJkmU8n5TH9FtZxRsoKBIdPi5PQGJhdayMOA4',
      occurredAt: '2026-09-21T14:13:20.000Z',
      subject: 'd1',
    },
  },
];
