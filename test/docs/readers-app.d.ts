// What the docs take the reader's own app to have.
declare function markSigned(documentId: string): Promise<void>;
declare function archive(key: string, body: Buffer): Promise<void>;
declare function findAccount(
  id: string,
): Promise<{ id: string; signcladSecret: string } | undefined>;
declare function download(documentId: string, signal: AbortSignal): Promise<Buffer>;
