import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { orMisuse, UsageError } from '../command.ts';

// Room for the largest body that a preset takes, in base64.
const MAX_FILE_BYTES = 128 * 1024 * 1024;

export function readBytes(path: string): Buffer {
  const context = `Cannot read ${path}: `;
  if (orMisuse(() => statSync(path).size, context) > MAX_FILE_BYTES) {
    throw new UsageError(`${context}it is over 128 MiB.`);
  }
  return orMisuse(() => readFileSync(path), context);
}

/** UTF-16 without a byte order mark is valid UTF-8, but full of NULs. */
export function isPlainText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** Reads UTF-8, with or without a byte order mark. */
export function readText(path: string, bytes: Buffer = readBytes(path)): string {
  if (isPlainText(bytes)) return new TextDecoder().decode(bytes);
  throw new UsageError(`${path} is not UTF-8 (PowerShell's > writes UTF-16). Save it as UTF-8.`);
}

export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message quotes the file, which could be the secret's by mistake.
    throw new UsageError(`${path} is not valid JSON.`);
  }
}
