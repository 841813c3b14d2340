/** Returns a function that emits this process warning the first time it is called. */
export function warnOnce(code: string, message: string): () => void {
  let warned = false;
  return () => {
    if (!warned) process.emitWarning(message, { type: 'HookonceWarning', code });
    warned = true;
  };
}
