import { memoryInbox } from '@hookonce/core/testing';

// Each route may be bundled apart, with its own copy of this module and of Hookonce.
const shared = globalThis as { inbox?: ReturnType<typeof memoryInbox> };
shared.inbox ??= memoryInbox();

export const { inbox } = shared;
