// Apps, test runners and runtimes replace globals. None of that may change a verdict.
import { runInNewContext } from 'node:vm';
import { createReceiver } from '@hookonce/core';
import { signDelivery } from '@hookonce/core/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { PROVIDERS, SECRET, secretFor } from '../cli/run.ts';

const url = 'https://example.com/hook';

function replaceGlobal(name, value) {
  vi.stubGlobal(name, value);
  onTestFinished(() => vi.unstubAllGlobals());
}

test.each(PROVIDERS.filter((provider) => secretFor(provider) === SECRET))(
  'with another global Promise, $name accepts its own secret and no other',
  async (provider) => {
    const receiver = createReceiver({ provider, secret: SECRET, publicUrl: url, onError() {} });
    const statusFor = async (secret) =>
      (await receiver.handle(signDelivery({ provider, secret, url }), () => {})).status;
    replaceGlobal('Promise', runInNewContext('Promise'));
    expect(await statusFor(`whsec_${btoa('another secret, as long as the first')}`)).toBe(401);
    expect(await statusFor(SECRET)).toBeLessThan(300);
  },
);
