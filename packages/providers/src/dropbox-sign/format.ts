import type { ProviderDefinition } from '@hookonce/core';
import { sha256Hex } from '../shared/digest.ts';
import { checkPieces } from '../shared/form-limit.ts';

// A real boundary has at most 70 characters. The parser's cost is the body's length times the
// boundary's, so a header of several kilobytes would buy seconds of work with no credentials.
const MAX_CONTENT_TYPE_LENGTH = 200;

/** A multipart form with the event in its `json` field. */
export const format: ProviderDefinition['format'] = {
  async unwrap(body, { 'content-type': contentType = '' }) {
    if (contentType.length > MAX_CONTENT_TYPE_LENGTH) throw new RangeError('Overlong boundary.');
    checkPieces(body, /^\s*multipart\//i.test(contentType) ? '\r\n' : '&');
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
