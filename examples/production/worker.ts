import { trackContracts } from './contracts.ts';
import { inbox, onShutdown, PROVIDERS, pool } from './service.ts';

const namespace = PROVIDERS.map(({ name }) => name);
const worker = inbox.work({ namespace, on: trackContracts(pool) });

onShutdown(() => worker.close());
console.log('Waiting for events');
