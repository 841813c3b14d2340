import { inspect } from 'node:util';
import { createReceiver, retryLater } from '@hookonce/core';
import { memoryInbox, signDelivery } from '@hookonce/core/testing';
import { docusign, signwell } from '@hookonce/providers';
import * as clients from '@hookonce/providers/api';
import { esign, reconcile } from '@hookonce/providers/esign';
import { describe, expect, test } from 'vitest';
import { LIFECYCLES } from '../../packages/providers/src/esign/presets.ts';
import { textOf } from '../docs/pages.ts';
import { listen } from '../support/listen.ts';
import { pdf, STAND_INS, sha256, standIn, TOKEN } from './stand-ins.ts';

const MINUTE_MS = 60_000;

async function failureOf(call) {
  const error = await call.then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );
  expect(inspect(error, { depth: 9 })).not.toContain(TOKEN);
  const waitMs = error.putOff && error.putOff.untilMs - Date.now();
  return { ...error, message: error.message, minutes: Math.round(waitMs / MINUTE_MS) };
}

describe.each(Object.keys(STAND_INS))('%s', (name) => {
  const { words, notReady = 202, hasTrailInFile } = STAND_INS[name];
  const paced = (minutes) => (name === 'docusign' ? Math.max(16, minutes) : minutes);
  const completed = () => standIn(name, { d1: 'completed' });

  test('gives the signed file and the trail, and no token to the file store', async () => {
    const site = await completed();
    const bytes = pdf('signed d1');
    expect(await site.api().signedFiles('d1')).toEqual([
      {
        name: expect.stringMatching(/^(d1|lease)\.pdf$/),
        contentType: 'application/pdf',
        bytes,
        sha256: sha256(bytes),
      },
    ]);
    const trail =
      name === 'pandadoc'
        ? Buffer.from('{"count":2,"results":[{"n":1},{"n":2}]}')
        : pdf('trail d1');
    expect((await site.api().auditTrail('d1')).bytes).toEqual(hasTrailInFile ? bytes : trail);
    expect(JSON.stringify(site.storeHeaders)).not.toContain(STAND_INS[name].header[1]);
  });

  test('reads each status, and asks for no file before the completion', async () => {
    for (const status of Object.keys(words).filter((each) => each !== 'completed')) {
      const site = await standIn(name, { d1: status });
      expect(await site.api().status('d1')).toBe(status);
      const expected = ['sent', 'in_progress'].includes(status)
        ? {
            code: 'retry_later',
            message: expect.stringContaining(`still ${status}`),
            minutes: paced(1),
            putOff: { scope: 'event' },
          }
        : { code: 'gave_up' };
      expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject(expected);
      expect(await failureOf(site.api().auditTrail('d1'))).toMatchObject(expected);
      expect(new Set(site.requests).size).toBe(1);
    }
  });

  test('refuses a status that it does not know', async () => {
    const api = (await standIn(name, { d1: 'new word' })).api();
    for (const call of [api.status, api.signedFiles, api.auditTrail]) {
      expect(await failureOf(call('d1'))).toMatchObject({ code: 'api_reply_invalid' });
    }
  });

  test('waits as long as it is asked to for a file, and for a rate limit', async () => {
    const site = await completed();
    const answer = (status) => (response) =>
      response.writeHead(status, { 'retry-after': '300' }).end(pdf('early'));
    const later = (scope) => ({ code: 'retry_later', minutes: paced(5), putOff: { scope } });
    site.onFile = answer(notReady);
    expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject(later('event'));
    site.onRequest = answer(429);
    expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject(later('tenant'));
  });

  test('gives up on a deleted document, but not on one that is only not found', async () => {
    const site = await completed();
    expect(await failureOf(site.api().signedFiles('d2'))).toMatchObject({
      code: 'api_refused',
      httpStatus: 404,
    });
    site.onRequest = (response) => response.writeHead(410).end();
    expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject({ code: 'gave_up' });
  });

  test.each([
    [
      'a page',
      (response) => response.setHeader('content-type', 'application/pdf').end('<html>'),
      'api_reply_invalid',
    ],
    ['nothing', (response) => response.end(), 'api_reply_invalid'],
    [
      'a file without its end',
      (response, bytes) => response.end(bytes.subarray(0, -4)),
      'api_reply_invalid',
    ],
    [
      'a file that is cut off in its signature',
      (response, bytes) => response.end(`${bytes}9 0 obj\n<< /Type /Sig`),
      'api_reply_invalid',
    ],
    [
      'a broken download',
      (response, bytes) => [
        response.writeHead(200, { 'content-length': 999 }).write(bytes, () => response.destroy()),
      ],
      'api_unreachable',
    ],
    ['a download that hangs', (response, bytes) => [response.write(bytes)], 'api_timeout'],
    ['a file past the limit', (response) => response.end(pdf('x'.repeat(1_000))), 'gave_up'],
    [
      'an error page past the limit',
      (response) => response.writeHead(503).end('x'.repeat(1_001)),
      'api_reply_too_large',
    ],
  ])('does not take %s for the file', async (_, onFile, code) => {
    const site = Object.assign(await completed(), { onFile });
    const api = site.api({
      maxFileBytes: 1_000,
      ...(code === 'api_timeout' && { timeoutMs: 200 }),
    });
    expect(await failureOf(api.signedFiles('d1'))).toMatchObject({ code });
  });

  test('follows a file to another origin without the token, and nothing else', async () => {
    const site = await completed();
    const move = (response) =>
      response.writeHead(302, { location: `${site.store}/d1/moved` }).end();
    site.onFile = move;
    expect(await site.api().signedFiles('d1')).toMatchObject([{ bytes: pdf('signed d1') }]);
    expect(JSON.stringify(site.storeHeaders)).not.toContain(STAND_INS[name].header[1]);
    site.onRequest = move;
    expect(await failureOf(site.api().status('d1'))).toMatchObject({ code: 'api_reply_invalid' });
  });

  test('does not give up on a link that has expired', async () => {
    const site = await completed();
    const expired = await listen((_, response) => response.writeHead(410).end());
    site.onFile = (response) => response.writeHead(302, { location: expired.origin }).end();
    expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject({
      code: 'api_reply_invalid',
      message: expect.stringContaining('link has expired'),
    });
  });

  test('takes a file with padding or a comment after its end', async () => {
    const site = await completed();
    site.onFile = (response, bytes) => response.end(`${bytes}%made by a tool\r\n\0\0`);
    expect(await site.api().signedFiles('d1')).toHaveLength(1);
  });

  test('stops with its signal, and refuses a missing id', async () => {
    const site = await completed();
    const stop = new AbortController();
    site.onFile = () => [stop.abort(new Error('Stopped.'))];
    await expect(site.api().signedFiles('d1', { signal: stop.signal })).rejects.toThrow('Stopped.');
    await expect(site.api().status(undefined)).rejects.toThrow(/takes a document's id/);
  });
});

describe('bb-sign', () => {
  const path = '/api/v1/envelopes/d1';
  async function withFiles(...files) {
    const site = await standIn('bb-sign', { d1: 'completed' });
    const ready = {
      id: 'f1',
      filename: 'a.pdf',
      signedUrl: `${site.store}/d1/signed`,
      signed: { availability: 'AVAILABLE' },
    };
    site.routes[`${path}/documents`] = files.map((file) => ({ ...ready, ...file }));
    return site;
  }

  test.each([
    [
      { signed: null, signedUrl: null },
      { code: 'retry_later', minutes: 1 },
    ],
    [{ signed: { availability: 'RESTORE_IN_PROGRESS' } }, { code: 'retry_later', minutes: 60 }],
    [{ signed: { availability: 'DELETED' } }, { code: 'gave_up' }],
    [{ signed: { availability: 'FROZEN' } }, { code: 'api_reply_invalid' }],
    [{ signedUrl: null }, { message: expect.stringContaining('document:download') }],
  ])('gives no file if one is %j', async (file, expected) => {
    const site = await withFiles({}, file);
    expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject(expected);
  });

  test('has an archived file restored', async () => {
    const site = await withFiles({ signed: { availability: 'ARCHIVED' } });
    site.routes[`${path}/documents/f1/restore`] = {};
    expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject({ minutes: 60 });
    expect(site.requests.at(-1)).toBe(`POST ${path}/documents/f1/restore`);
  });

  test('gives up on a failed stamp, and asks for no link to a certificate that is not issued', async () => {
    const site = await withFiles({});
    site.routes[path] = { status: 'COMPLETED', stampFailure: { code: 'SIGNATURE_IMAGE_UNSAFE' } };
    expect(await failureOf(site.api().signedFiles('d1'))).toMatchObject({ code: 'gave_up' });
    for (const [status, code] of [
      ['PENDING', 'retry_later'],
      ['EXPIRED', 'gave_up'],
    ]) {
      site.routes[`${path}/evidence-certificate`] = { status };
      expect(await failureOf(site.api().auditTrail('d1'))).toMatchObject({ code });
    }
    expect(site.requests.join()).not.toContain('download');
  });

  test('checks the digests of the certificate and of the completion', async () => {
    const site = await withFiles({});
    const documents = [{ documentId: 'f1', signedSha256: sha256(pdf('signed d1')) }];
    const event = { type: 'envelope.completed', payload: { data: { documents } } };
    expect(await site.api().signedFiles('d1', { event })).toHaveLength(1);
    site.onFile = (response) => response.end(pdf('another'));
    await expect(site.api().signedFiles('d1', { event })).rejects.toThrow(/SHA-256/);
    await expect(site.api().auditTrail('d1')).rejects.toThrow(/SHA-256/);

    for (const mistaken of [{ type: 'document.completed', event }, event.payload]) {
      await expect(site.api().signedFiles('d1', { event: mistaken })).rejects.toThrow(TypeError);
    }
    documents.push({ documentId: 'f2', signedSha256: sha256('') });
    await expect(site.api().signedFiles('d1', { event })).rejects.toThrow(/lacks a document/);
  });

  test('gives each file a safe name of its own, and limits their size together', async () => {
    const names = ['../../etc/a\n.PDF', 'a.pdf', 'A.pdf', '..', null, 'é'.repeat(300)];
    const site = await withFiles(...names.map((filename) => ({ filename })));
    expect((await site.api().signedFiles('d1')).map(({ name }) => name)).toEqual([
      '_.._etc_a_.pdf',
      'a.pdf',
      'A (2).pdf',
      'document.pdf',
      'document (2).pdf',
      `${'é'.repeat(60)}.pdf`,
    ]);
    await expect(site.api({ maxFileBytes: 100 }).signedFiles('d1')).rejects.toThrow(/maxFileBytes/);
  });
});

describe('docusign', () => {
  test('reads a completed envelope once for its status, files and trail', async () => {
    const site = await standIn('docusign', { d1: 'completed' });
    const api = site.api({ baseUrl: `${site.settings.baseUrl}/restapi` });
    for (const call of [api.status, api.signedFiles, api.auditTrail]) await call('d1');
    expect(site.requests).toHaveLength(3);
  });

  test('does not read an envelope that another process has just reconciled', async () => {
    const site = await standIn('docusign', { d1: 'completed', d2: 'sent' });
    const [inbox, endpoint] = [memoryInbox(), { provider: docusign(), secret: 'a-secret' }];
    await createReceiver({ ...endpoint, inbox, namespace: 'n' }).handle(
      signDelivery({ ...endpoint, type: 'envelope-sent', subject: 'd1' }),
    );
    await reconcile(inbox, { namespace: 'n', api: site.api(), quietForMs: 0 });
    const { event } = await inbox.get((await inbox.list()).items[0]);
    expect(await site.api().signedFiles('d1', { event })).toHaveLength(1);
    expect(site.requests.filter((each) => each.endsWith('/d1'))).toHaveLength(1);
    expect(await failureOf(site.api().signedFiles('d2', { event }))).toMatchObject({ minutes: 16 });
  });

  test('knows an expiry, and a limit that comes as a 400', async () => {
    const site = await standIn('docusign', { d1: 'voided' });
    const voided = { status: 'voided', voidedReason: 'Envelope has expired.' };
    site.onRequest = (response) => response.end(JSON.stringify(voided));
    expect(await site.api().status('d1')).toBe('expired');
    site.onRequest = (response) =>
      response.writeHead(400).end('{"errorCode":"Burst_Envelope_Polling_Limit_Exceeded"}');
    expect(await failureOf(site.api().status('d1'))).toMatchObject({ minutes: 16 });
  });

  test('a failed read counts as an attempt, and the retry keeps its pace', async () => {
    const site = await standIn('docusign', { d1: 'completed' });
    site.onRequest = (response) => response.writeHead(503).end();
    const [inbox, endpoint] = [memoryInbox(), { provider: docusign(), secret: 'a-secret' }];
    await createReceiver({ ...endpoint, inbox, namespace: 'n' }).handle(
      signDelivery({ ...endpoint, subject: 'd1' }),
    );
    await inbox.drain({
      namespace: 'n',
      on: { '*': () => site.api().signedFiles('d1') },
      onError() {},
    });
    const [{ attempt, nextAttemptAt }] = (await inbox.list()).items;
    expect([attempt, Math.round((nextAttemptAt - Date.now()) / MINUTE_MS)]).toEqual([1, 16]);
  });
});

test.each([
  [[{ has_completed: true }, { recipient_type: 'CC' }], 'completed'],
  [[{ has_completed: true }, { has_completed: false }], 'in_progress'],
  [[], 'in_progress'],
])('a paid PandaDoc document with the recipients %j is %s', async (recipients, status) => {
  const site = await standIn('pandadoc', { d1: 'document.paid' });
  site.routes['/public/v1/documents/d1/details'] = { recipients };
  expect(await site.api().status('d1')).toBe(status);
});

test('only BoldSign may give a ZIP file', async () => {
  const zip = Buffer.concat([Buffer.from('PK\x03\x04'), pdf('inside'), Buffer.from('PK\x05\x06')]);
  const [boldsign, other] = await Promise.all(
    ['boldsign', 'docusign'].map(async (name) =>
      Object.assign(await standIn(name, { d1: 'completed' }), {
        onFile: (response) => response.end(zip),
      }),
    ),
  );
  expect(await boldsign.api().signedFiles('d1')).toMatchObject([
    { name: 'd1.zip', contentType: 'application/zip' },
  ]);
  await expect(other.api().signedFiles('d1')).rejects.toThrow(/is no PDF file/);
});

test('Documenso reads a document that is known by its number', async () => {
  const site = await standIn('documenso', { e1: 'completed' });
  site.routes['/document/7'] = {
    status: 'COMPLETED',
    envelopeId: 'e1',
    envelopeItems: [{ id: 'item-e1' }],
  };
  expect(await site.api().signedFiles('7')).toMatchObject([{ bytes: pdf('signed e1') }]);
  expect((await site.api().auditTrail('7')).bytes).toEqual(pdf('trail e1'));
});

test("the docs' line stops a forged completion, and lets a true one through", async () => {
  const site = await standIn('signwell', { forged: 'sent', real: 'completed' });
  const [api, inbox, signed] = [site.api(), memoryInbox(), []];
  const endpoint = { provider: signwell({ allowUnsignedPayload: true }), secret: 'a-secret' };
  for (const subject of ['forged', 'real']) {
    const delivery = signDelivery({ ...endpoint, type: 'document_completed', subject });
    await createReceiver({ ...endpoint, inbox, namespace: 'n' }).handle(delivery);
  }
  const on = esign({
    async 'document.completed'({ documentId }, { signal }) {
      if ((await api.status(documentId, { signal })) !== 'completed') throw retryLater(900_000);
      signed.push(documentId);
    },
  });
  expect(await inbox.drain({ namespace: 'n', on })).toEqual({ processed: 1, retry_later: 1 });
  expect(signed).toEqual(['real']);
  const [line] = /^ +if \(\(await api\.status.*/m.exec(textOf('docs/providers.md'));
  expect(textOf('test/documents/clients.test.ts')).toContain(line.trim());
});

test.each(LIFECYCLES)('the table says what the client for $provider does', async ({ provider }) => {
  const row = textOf('docs/signed-files.md')
    .split('\n')
    .find((line) => line.startsWith(`| ${provider} `));
  const [, , client, recovers, files, trail, notReady] = row.split('|').map((cell) => cell.trim());
  const [name, create] =
    Object.entries(clients).find(
      ([each]) => each.toLowerCase() === `${provider.replace('-', '')}api`,
    ) ?? [];
  expect(client).toBe(name ? `\`${name}\`` : 'None');
  const known = STAND_INS[provider];
  const api = create?.({
    token: TOKEN,
    baseUrl: 'http://127.0.0.1:1',
    ...known?.options,
    ...(!known && { endpointId: 'e' }),
  });
  expect(recovers).toBe(
    [api?.sent && '`recover`', api?.status && '`reconcile`'].filter(Boolean).join(', '),
  );
  expect([files !== '', trail !== '', known !== undefined]).toEqual(
    Array(3).fill(Boolean(api?.signedFiles)),
  );
  expect(trail.includes('same PDF')).toBe(known?.hasTrailInFile ?? false);
  if (known?.notReady) expect(notReady).toContain(known.notReady);
});
