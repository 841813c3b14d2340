import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';

export const SECRET = 'whsec_contract-secret';
export const HEADER = 'x-bbsign-signature';

export const nowSeconds = () => Math.floor(Date.now() / 1000);

/** bb-sign's formula, written out here so that no test leans on the library's own signer. */
export function digestOf(body, t, secret = SECRET) {
  return createHmac('sha256', secret).update(`${t}.`).update(body).digest('hex');
}

export function signed(body, { t = nowSeconds(), secret = SECRET, headers = {} } = {}) {
  const signature = `t=${t},v1=${digestOf(body, t, secret)}`;
  return { body, headers: { 'content-type': 'application/json', [HEADER]: signature, ...headers } };
}

export function eventJson(fields = {}) {
  return JSON.stringify({ id: randomUUID(), type: 'envelope.completed', ...fields });
}

export function eventOfSize(bytes) {
  return eventJson({ pad: 'x'.repeat(bytes - eventJson({ pad: '' }).length) });
}

/** Sends the headers, and leaves the body to the caller. */
export function open(url, { method = 'POST', headers }) {
  const sent = Object.entries(headers).filter(([, value]) => value !== undefined);
  const req = request(url, {
    method,
    agent: false,
    headers: { connection: 'keep-alive', ...Object.fromEntries(sent) },
  });
  req.on('error', () => {});
  req.flushHeaders();
  const response = once(req, 'response').then(async ([res]) => {
    const text = Buffer.concat(await res.toArray()).toString();
    req.destroy();
    return { status: res.statusCode, headers: res.headers, text };
  });
  response.catch(() => {});
  return { req, response };
}

export function begin(url, { body, headers, method }) {
  const length = { 'content-length': Buffer.byteLength(body) };
  const opened = open(url, { method, headers: { ...length, ...headers } });
  opened.req.end(body);
  return opened;
}

export const post = (url, delivery) => begin(url, delivery).response;

export const refusal = (status, code) => ({ status, text: JSON.stringify({ code }) });
export const DUPLICATE = { status: 200, text: '{"status":"duplicate"}' };
