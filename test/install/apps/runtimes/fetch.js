// One module for Bun, Deno and workerd. Each preset is at /<name>, and Signclad's inbox at /inbox.
import { webhook } from '@hookonce/core/fetch';
import { memoryInbox } from '@hookonce/core/testing';
import { dashboard } from '@hookonce/dashboard/fetch';
import { discord, dropboxSign, sendgrid, signclad } from '@hookonce/providers';

const inbox = memoryInbox();
const on = { '*': () => new Promise((resolve) => setTimeout(resolve, 5)) };
// The test chooses the keys of the two providers that sign with a private one.
const tenant = (request) => ({ id: 'a', secret: request.headers.get('x-public-key') });
const secret = 'readme-secret';

const routes = {
  '/signclad': webhook({ provider: signclad(), secret, on }),
  '/dropbox-sign': webhook({ provider: dropboxSign({ scheme: 'content-sha256' }), secret, on }),
  '/discord': webhook({ provider: discord(), tenant, on }),
  '/sendgrid': webhook({ provider: sendgrid(), tenant, on }),
  '/inbox': webhook({ provider: signclad(), secret, inbox, namespace: 'a' }),
  async '/drain'() {
    await inbox.drain({ namespace: 'a', on });
    return Response.json((await inbox.list()).items.map(({ state }) => state));
  },
};

const pages = dashboard({ inbox, prefix: '/admin', authorize: () => ({ role: 'viewer' }) });

export default {
  fetch: (request) => (routes[new URL(request.url).pathname] ?? pages)(request),
};
