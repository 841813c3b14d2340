import type { Provider } from '@hookonce/core';
import { type SignedDelivery, signDelivery } from '@hookonce/core/testing';
import { type RunningExample, SECRET } from './launch.ts';

export interface Step {
  delivery: string;
  status: number;
  /** The `status` or `code` in the answer, if Hookonce sent it. */
  said: string;
  /** Lines that the step added to the app's ledger. */
  recorded: number;
  asExpected: boolean;
}

/** Sends one provider's deliveries to an app, and reports what came of each. */
export async function tellStory(app: RunningExample, provider: Provider<object>): Promise<Step[]> {
  const steps: Step[] = [];

  async function send(delivery: string, signed: SignedDelivery, expected: RegExp): Promise<void> {
    const before = app.recorded();
    const request = (): Promise<Response> =>
      fetch(`${app.origin}/hooks/${provider.name}`, { method: 'POST', ...signed });
    const response = await (delivery === 'handler fails' ? app.duringOutage(request) : request());
    const said = /^{"(?:status|code)":"(\w+)"}$/.exec(await response.text())?.[1] ?? '';
    const { status } = response;
    const recorded = app.recorded() - before;
    const asExpected = expected.test(`${status} ${said} +${recorded}`);
    steps.push({ delivery, status, said, recorded, asExpected });
  }

  const sign = (id: string, ageSeconds = 0): SignedDelivery => {
    const timestamp = Math.floor(Date.now() / 1000) - ageSeconds;
    return signDelivery({ provider, secret: SECRET, id, timestamp });
  };
  const tampered = { ...sign('second'), body: sign('forged').body };
  const ran = /^(200 processed|204 ) \+1$/;

  await send('new', sign('first'), ran);
  await send('duplicate', sign('first'), /^200 duplicate \+0$/);
  await send('tampered', tampered, /^401 signature_mismatch \+0$/);
  await send('stale', sign('second', 600), /^401 timestamp_out_of_range \+0$/);
  await send('handler fails', sign('third'), /^500 (handler_failed)? \+0$/);
  await send('its retry', sign('third'), ran);
  return steps;
}
