export type * from './bb-sign/events.ts';
export { bbSign } from './bb-sign/index.ts';
export type * from './cecursign/events.ts';
export { cecursign } from './cecursign/index.ts';
export type * from './signclad/events.ts';
export { type SigncladOptions, signclad } from './signclad/index.ts';
export type * from './suresign/events.ts';
export { type SuresignOptions, suresign } from './suresign/index.ts';
