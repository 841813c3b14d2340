import { HookonceError, type ProviderDefinition } from '@hookonce/core';
import { sha256Hex } from '../shared/digest.ts';

// A real boundary has at most 70 characters. The parser's cost is the body's length times the
// boundary's, so a header of several kilobytes would buy seconds of work with no credentials.
const MAX_CONTENT_TYPE_LENGTH = 200;
// A real form has one field. The parser's cost follows the number of fields and header lines.
const MAX_PIECES = 2_000;

function checkPieces(body: Buffer, contentType: string): void {
  const separator = /^\s*multipart\//i.test(contentType) ? '\r\n' : '&';
  for (let pieces = 0, at = -1; pieces < MAX_PIECES; pieces++) {
    at = body.indexOf(separator, at + 1);
    if (at === -1) return;
  }
  throw new HookonceError('body_too_large', `The form has over ${MAX_PIECES} lines or fields.`);
}

/** A multipart form with the event in its `json` field. */
export const format: ProviderDefinition['format'] = {
  async unwrap(body, { 'content-type': contentType = '' }) {
    if (contentType.length > MAX_CONTENT_TYPE_LENGTH) throw new RangeError('Overlong boundary.');
    checkPieces(body, contentType);
    const form = await new Response(body, { headers: { 'content-type': contentType } }).formData();
    const json = form.get('json');
    if (typeof json !== 'string') throw new TypeError('The form has no text field named json.');
    return json;
  },
  wrap(json) {
    // No text contains its own digest, as a boundary requires.
    const boundary = sha256Hex(json);
    const part = `Content-Disposition: form-data; name="json"\r\n\r\n${json}`;
    return {
      body: `--${boundary}\r\n${part}\r\n--${boundary}--\r\n`,
      contentType: `multipart/form-data; boundary=${boundary}`,
    };
  },
};
