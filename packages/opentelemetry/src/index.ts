export { type Instrumentation, instrument } from './instrument.ts';
