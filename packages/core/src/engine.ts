export { CallGuard } from './store/call-guard.ts';
export { listenForErrors } from './store/connection-errors.ts';
export { DEFAULT_CALL_TIMEOUT_MS, groupCommit } from './store/group-commit.ts';
export { Limiter } from './store/limiter.ts';
