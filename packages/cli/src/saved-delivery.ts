import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HeaderMap } from '@hookonce/core';
import { CREDENTIAL_HEADERS } from '@hookonce/core/engine';
import { isJsonObject } from '@hookonce/core/toolkit';
import { UsageError } from './command.ts';
import { parseJson, readText } from './input/files.ts';
import { parseHeaderObject } from './input/headers.ts';

export interface Capture {
  headers: HeaderMap;
  body: Buffer;
  receivedAt: Date;
}

/** Writes format version 1. The body is base64, so that no editor or checkout can change it. */
export function saveDelivery(folder: string, provider: string, capture: Capture): string {
  const receivedAt = capture.receivedAt.toISOString();
  const kept = Object.entries(capture.headers).filter(
    ([name]) => !CREDENTIAL_HEADERS.includes(name),
  );
  const saved = {
    version: 1,
    provider,
    receivedAt,
    headers: Object.fromEntries(kept),
    bodyBase64: capture.body.toString('base64'),
  };
  const path = join(folder, `${receivedAt.replaceAll(':', '')}-${randomUUID().slice(0, 8)}.json`);
  writeFileSync(path, `${JSON.stringify(saved, null, 2)}\n`, { flag: 'wx', mode: 0o600 });
  return path;
}

export function loadDelivery(path: string): Capture & { provider: string } {
  const saved = parseJson(readText(path), path);
  if (!isJsonObject(saved) || typeof saved.bodyBase64 !== 'string') {
    throw new UsageError(`${path} is not a saved delivery. For a body, use --body and --headers.`);
  }
  if (saved.version !== 1) throw new UsageError(`${path} is not in format version 1.`);
  const receivedAt = new Date(String(saved.receivedAt));
  if (Number.isNaN(receivedAt.getTime())) throw new UsageError(`${path} has no valid receivedAt.`);
  return {
    provider: String(saved.provider),
    headers: parseHeaderObject(saved.headers, path),
    body: Buffer.from(saved.bodyBase64, 'base64'),
    receivedAt,
  };
}
