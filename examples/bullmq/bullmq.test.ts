import { signDelivery } from '@hookonce/core/testing';
import { signclad } from '@hookonce/providers';
import request from 'supertest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { anyRedis } from '../../test/support/servers.ts';
import { describeWith } from '../../test/support/servers-vitest.ts';
import { createApp } from './app.ts';

describeWith(['redis'], 'the BullMQ example', () => {
  test('an event that is sent twice reaches the worker once', async () => {
    const redis = await anyRedis();
    onTestFinished(redis.stop);
    const [secret, markSigned] = ['example-secret', vi.fn()];
    const { app, close } = createApp({
      redisUrl: redis.url,
      queueName: redis.name,
      secret,
      markSigned,
    });
    const { headers, body } = signDelivery({
      provider: signclad(),
      secret,
      type: 'document_completed',
    });
    for (const status of ['processed', 'duplicate']) {
      await request(app).post('/hooks/signclad').set(headers).send(body).expect({ status });
    }
    await expect.poll(() => markSigned).toHaveBeenCalled();
    await close();
    expect(markSigned.mock.calls).toEqual([[JSON.parse(body).data.object.id]]);
  });
});
