import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { Provider } from '@hookonce/core';
import { webhook } from '@hookonce/core/node';
import { dropboxSign, signclad, signwell, stripe, twilio } from '@hookonce/providers';
import { SECRET } from './workload.ts';

const allowUnsignedPayload = true;
const providers: Provider<object>[] = [
  stripe(),
  twilio(),
  signwell({ allowUnsignedPayload }),
  dropboxSign({ allowUnsignedPayload }),
  signclad({ scheme: 'legacy-hash', allowUnsignedPayload }),
];
const options = {
  secret: SECRET,
  publicUrl: 'https://example.com',
  on: { '*'() {} },
  onError() {},
};
const hooks = new Map(
  providers.map((provider) => [`/${provider.name}`, webhook({ ...options, provider })]),
);

const server = createServer((req, res) => hooks.get(req.url?.split('?')[0] as string)?.(req, res));
await once(server.listen(0, '127.0.0.1'), 'listening');
const delays = monitorEventLoopDelay({ resolution: 1 });
delays.enable();

process.on('disconnect', () => process.exit());
process.on('message', () => {
  process.send?.({ stallMs: delays.max / 1e6, peakMb: process.resourceUsage().maxRSS / 1e3 });
});
process.send?.((server.address() as AddressInfo).port);
