// What must hold of a download before it counts as a file.
import { hash } from 'node:crypto';
import type { DocumentFile } from '../esign/document-api.ts';
import type { Reply } from './reply.ts';

type FileKind = keyof typeof KINDS;

// PDF readers look this far for the first and the last mark.
const MARK_REACH = 1_024;
// A ZIP's last record can be followed by a comment.
const ZIP_END_REACH = 22 + 65_535;
const PDF_END = /%%EOF\s*$/;
const BLANK_OR_COMMENT = /^\s*(%|$)/;
const MAX_NAME_LENGTH = 60;
const UNSAFE_IN_NAME = /[\p{C}/\\:*?"<>|]+/gu;

const KINDS = {
  zip: {
    contentType: 'application/zip',
    begins: (bytes: Buffer): boolean => bytes.subarray(0, 4).includes('PK\x03\x04'),
    ends: (bytes: Buffer): boolean => bytes.subarray(-ZIP_END_REACH).includes('PK\x05\x06'),
  },
  pdf: {
    contentType: 'application/pdf',
    begins: (bytes: Buffer): boolean => bytes.subarray(0, MARK_REACH).includes('%PDF-'),
    // Anything but a comment after the last mark is the start of a revision that was cut off.
    ends(bytes: Buffer): boolean {
      const end = bytes.findLastIndex((byte) => byte > 0x20) + 1;
      const lines = bytes.toString('latin1', Math.max(0, end - MARK_REACH), end).split(/[\r\n]/);
      const last = lines.findLast((line) => PDF_END.test(line) || !BLANK_OR_COMMENT.test(line));
      return PDF_END.test(last ?? '');
    },
  },
};

export interface ExpectedFile {
  /** A file is worth having without one. */
  name: unknown;
  /** Default a PDF. */
  kinds?: readonly FileKind[];
  sha256?: string | undefined;
}

/** The bytes decide, since a file store often calls everything `application/octet-stream`. */
export function fileIn(
  reply: Reply,
  { name, kinds = ['pdf'], sha256 }: ExpectedFile,
): DocumentFile {
  const { bytes } = reply;
  const kind = (Object.keys(KINDS) as FileKind[]).find((each) => KINDS[each].begins(bytes));
  if (!kind || !kinds.includes(kind)) {
    throw reply.invalid(`is no ${kinds.join(' or ').toUpperCase()} file`);
  }
  // A signature is added at the end, so a PDF that is cut short can open as the unsigned one.
  if (!KINDS[kind].ends(bytes)) throw reply.invalid('is a file without its end');
  const file = toFile(typeof name === 'string' ? name : '', kind, KINDS[kind].contentType, bytes);
  if (sha256 !== undefined && sha256.toLowerCase() !== file.sha256) {
    throw reply.invalid('does not have the SHA-256 that the provider gave');
  }
  return file;
}

export function toFile(
  name: string,
  extension: string,
  contentType: string,
  bytes: Buffer,
): DocumentFile {
  const stem = name.replace(/\.(pdf|zip)$/i, '').replace(UNSAFE_IN_NAME, '_');
  const short = [...stem.replace(/^[.\s-]+/, '')].slice(0, MAX_NAME_LENGTH).join('').trim();
  const sha256 = hash('sha256', bytes);
  return { name: `${short || 'document'}.${extension}`, contentType, bytes, sha256 };
}

/** Whoever saves the files by name must not lose one to its namesake. */
export function withOwnNames(files: readonly DocumentFile[]): DocumentFile[] {
  const taken = new Set<string>();
  return files.map((file) => {
    let { name } = file;
    for (let number = 2; taken.has(name.toLowerCase()); number++) {
      name = file.name.replace(/\.\w+$/, ` (${number})$&`);
    }
    taken.add(name.toLowerCase());
    return { ...file, name };
  });
}
