import { createReceiver, defineProvider, timestampedHmac } from '@hookonce/core';
import { memoryInbox, scenario, signDelivery } from '@hookonce/core/testing';
import { dashboard as forNode } from '@hookonce/dashboard';
import { dashboard } from '@hookonce/dashboard/fetch';
import { signclad } from '@hookonce/providers';

const secret = 'dashboard-secret';
export const namespace = 'contracts';
export const ROOT = 'http://app.test/admin';

export const plain = defineProvider({
  name: 'plain',
  scheme: timestampedHmac({ header: 'Signature' }),
  id: 'id',
  type: 'type',
  subject: 'subject',
  occurredAt: 'at',
});

export const MARKUP = `"'><img src=x onerror=alert(1)></pre></title><script>alert(2)</script>`;

/** An inbox with ways to fill it. Its events belong to the tenant "acme" unless one is given. */
export function fixture(inbox = memoryInbox()) {
  async function deliver(
    event,
    { provider = plain, tenant = 'acme', at, headers, ...options } = {},
  ) {
    const receiver = createReceiver({
      provider,
      inbox,
      namespace,
      tenant: () => ({ id: tenant, secret }),
      now: () => at ?? Date.now(),
      onError() {},
      ...options.receiver,
    });
    const timestamp = Math.floor((at ?? Date.now()) / 1000);
    const signed = signDelivery({
      provider,
      secret: options.secret ?? secret,
      timestamp,
      ...event,
    });
    await receiver.handle({
      ...signed,
      url: options.url,
      headers: { ...signed.headers, ...headers },
    });
    return (await inbox.list({ limit: 1 })).items[0]?.ref;
  }

  /** Resolves to the `ref` of the newest event. */
  const send = (id, fields = {}, options = {}) =>
    deliver({ body: JSON.stringify({ id, type: 'changed', ...fields }) }, options);

  const drain = (handler = () => {}, options = {}) =>
    inbox.drain({
      namespace,
      on: { '*': handler },
      retryDelayMs: () => false,
      onError() {},
      ...options,
    });

  const fail = (message = 'The archive is down.', options = {}) =>
    drain(() => Promise.reject(new Error(message)), options);

  async function story(name, subject, { seed, ...options } = {}) {
    const provider = options.provider ?? signclad();
    let ref: string;
    for (const event of scenario(provider, name, { subject, seed })) {
      ref = await deliver(event, { ...options, provider });
    }
    return ref;
  }

  return { inbox, deliver, send, drain, fail, story };
}

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };
const decode = (html) => html.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);

const OPERATOR = { role: 'operator', name: 'support' };

function settingsOf(inbox, access, options) {
  const errors = [];
  const onError = (error) => errors.push(error);
  return { errors, all: { inbox, prefix: '/admin', authorize: () => access, onError, ...options } };
}

/** A client of the dashboard, as one person. */
export function visitor(inbox, access = OPERATOR, options = {}) {
  const { errors, all } = settingsOf(inbox, access, options);
  return { errors, ...clientOf(ROOT, dashboard(all)) };
}

/** The same over HTTP. `listen` serves a listener, and resolves to its `origin`. */
export async function httpVisitor(listen, inbox, access = OPERATOR, options = {}) {
  const { errors, all } = settingsOf(inbox, access, options);
  const { origin } = await listen(forNode(all));
  return { errors, ...clientOf(`${origin}/admin`) };
}

/** A page has its `text`, `links` and `forms`. */
export function clientOf(root, handler = fetch) {
  async function request(path, init) {
    const url = path.startsWith('http') ? path : root + path;
    const response = await handler(new Request(url, { redirect: 'manual', ...init }));
    const { status, headers } = response;
    if (status === 303) {
      const { referer } = init?.headers ?? {};
      return request(
        new URL(headers.get('location'), url).href,
        referer && { headers: { referer } },
      );
    }
    const bytes = Buffer.from(await response.arrayBuffer());
    const html = bytes.toString();
    const main = /<main.*<\/main>/s.exec(html)?.[0] ?? '';
    const urlsIn = (pattern) =>
      [...main.matchAll(pattern)].map(([, href]) => new URL(decode(href), url).href);
    return {
      url,
      status,
      headers,
      bytes,
      html,
      text: decode(main.replace(/<\/?(bdi|code|time)\b[^>]*>/g, '').replace(/(<[^>]*>|\s)+/g, ' ')),
      links: urlsIn(/ href="([^"]*)"/g),
      forms: urlsIn(/(?:"post" action|formaction)="([^"]*)"/g),
      next: urlsIn(/rel="next" href="([^"]*)"/g)[0],
    };
  }

  return {
    root,
    get: (path) => request(path),
    post: (path, headers = { 'sec-fetch-site': 'same-origin' }) =>
      request(path, { method: 'POST', headers }),
    request,
  };
}

export const pagesAbout = (ref) => [
  `/events/${ref}`,
  `/events/${ref}/body`,
  `/events/${ref}/evidence`,
  `/documents/${ref}`,
];
