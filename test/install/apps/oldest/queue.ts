import { enqueue, processEvents } from '@hookonce/bullmq';
import { Queue, Worker } from 'bullmq';

const connection = {};
export const handler = enqueue(new Queue('events', { connection }));
export const worker = new Worker('events', processEvents({ on: { '*'() {} } }), { connection });
