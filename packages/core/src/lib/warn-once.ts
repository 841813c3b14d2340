/** Returns a function that emits this process warning the first time it is called. */
export function warnOnce(code: string, message: string): (detail?: string) => void {
  let warned = false;
  return (detail) => {
    if (!warned) process.emitWarning(message, { type: 'HookonceWarning', code, detail });
    warned = true;
  };
}
