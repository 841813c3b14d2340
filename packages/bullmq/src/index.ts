export { type EnqueueOptions, enqueue } from './enqueue.ts';
export { type JobContext, type ProcessOptions, processEvents } from './process-events.ts';
