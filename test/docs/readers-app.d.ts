// What the docs take the reader's own app to have.
declare function markSigned(documentId: string): Promise<void>;
declare function archive(key: string, body: Uint8Array): Promise<void>;
declare function accessToken(): Promise<string>;
declare function findAccount(
  id: string,
): Promise<{ id: string; signcladSecret: string } | undefined>;
declare function download(documentId: string, signal: AbortSignal): Promise<Buffer>;
declare function markPaid(invoiceId: string): Promise<void>;
declare function isAdmin(cookie: string | null | undefined): Promise<boolean>;
declare const inbox: import('@hookonce/core').Inbox;
declare const server: import('node:http').Server;
declare const pool: import('pg').Pool;

declare namespace Express {
  interface Request {
    user?: { isAdmin: boolean; email: string };
  }
}
