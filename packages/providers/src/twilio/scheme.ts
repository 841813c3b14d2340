import { parse, stringify } from 'node:querystring';
import type { RequestScheme } from '@hookonce/core';
import { sha256Hex } from '../shared/digest.ts';
import { digestHeader } from '../shared/digest-header.ts';
import { fieldsOf, isJson } from './form.ts';

const ORIGIN = /^(https?)(:\/\/[^/?]*?)(:\d+)?(?=[/?]|$)/i;

const sha1: RequestScheme = {
  ...digestHeader('X-Twilio-Signature'),
  algorithm: 'sha1',
  encoding: 'base64',
  covers: ['body', 'url'],
  urls: spellingsOf,
  content({ url, body }) {
    // JSON is signed through its digest in the URL.
    const bodyDigest = new URL(url).searchParams.get('bodySHA256');
    if (bodyDigest !== null) return bodyDigest === sha256Hex(body) ? [url] : undefined;
    if (isJson(body)) return undefined;
    return [
      url,
      ...fieldsOf(body).flatMap(([name, values]) => values.map((value) => name + value)),
    ];
  },
};

/** A shared key signs with SHA-256. The length of the digest tells the two apart. */
export const scheme: RequestScheme = { ...sha1, or: { ...sha1, algorithm: 'sha256' } };

// Twilio's services differ in whether they sign the port, and in how they escape the query.
function spellingsOf(url: string): string[] {
  const queries = [
    url,
    // A `Request` host has escaped these already.
    url.replaceAll('%27', "'"),
    new URL(url).href,
    url.replace(/(?<=\?).+/, (query) => stringify(parse(query))),
  ];
  const spellings = queries.flatMap((each) => [
    each,
    each.replace(ORIGIN, (_, protocol, host, port) =>
      port ? protocol + host : `${protocol}${host}:${protocol.length === 5 ? 443 : 80}`,
    ),
  ]);
  return [...new Set(spellings)];
}
