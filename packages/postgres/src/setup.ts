/** Returns a function that resolves once `setUp` has succeeded. After a failure it tries again. */
export function afterSetup(setUp: () => Promise<unknown>): () => Promise<unknown> {
  let attempt: Promise<unknown> | undefined;
  return () => {
    attempt ??= setUp().catch((error) => {
      attempt = undefined;
      throw error;
    });
    return attempt;
  };
}
