import { samplePayload, signDelivery } from '@hookonce/core/testing';
import { signclad } from '@hookonce/providers';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { Test } from '@nestjs/testing';
import request from 'supertest';
import { AppModule, Contracts } from './app';

const signing = { provider: signclad(), secret: process.env.SIGNCLAD_SECRET };
let app: NestExpressApplication;
afterEach(() => app.close());

async function start(options: { rawBody: boolean }) {
  const module = await Test.createTestingModule({ imports: [AppModule] }).compile();
  app = module.createNestApplication<NestExpressApplication>(options);
  await app.useBodyParser('json', { limit: '10mb' }).init();
  return ({ headers, body }: ReturnType<typeof signDelivery<string>>, path = '/hooks/signclad') =>
    request(app.getHttpServer()).post(path).set(headers).send(body);
}

test('with rawBody, a public route runs an event once, and no forgery', async () => {
  const send = await start({ rawBody: true });
  const sample = samplePayload(signing.provider, { type: 'document_completed', id: 'large' });
  const delivery = signDelivery({ ...signing, payload: { ...sample, pad: 'x'.repeat(500_000) } });
  await send(signDelivery({ ...signing, secret: 'forged' })).expect(401);
  await send(delivery).expect(204);
  await send(delivery).expect(200, { status: 'duplicate' });
  expect(app.get(Contracts).signed).toEqual(['document_sample']);
});

test('an event that a guard refuses is left to the retry', async () => {
  const send = await start({ rawBody: true });
  const delivery = signDelivery(signing);
  await send(delivery, '/hooks/guarded').expect(403);
  await send(delivery).expect(204);
});

test('without rawBody, the error names it', async () => {
  const log = jest.spyOn(console, 'error').mockImplementation(() => {});
  const send = await start({ rawBody: false });
  await send(signDelivery(signing)).expect(500, { code: 'body_consumed' });
  expect(log.mock.calls.join()).toContain('{ rawBody: true }');
});
