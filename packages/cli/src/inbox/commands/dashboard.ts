import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import { isSameSecret } from '@hookonce/core/internal';
import { wholeNumber } from '../../command.ts';
import { closeOnSignal, listenOnLoopback } from '../../serve.ts';
import { withInbox } from '../database/open.ts';
import { placeOf } from '../database/place.ts';
import { messageOf } from '../errors.ts';
import { actorOf, DATABASE_HELP, EXIT, type InboxCommand, parseFlags } from '../flags.ts';
import { fromProject } from '../project.ts';

type Package = { dashboard(options: object): RequestListener };

const FLAGS = {
  port: { type: 'string', default: '0' },
  'read-only': { type: 'boolean' },
  tenant: { type: 'string' },
  'time-zone': { type: 'string' },
  by: { type: 'string' },
} as const;

// A web page can point its own name at 127.0.0.1. The port is free, since a tunnel may change it.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const dashboard: InboxCommand = {
  summary: 'Serve the dashboard on this machine',
  help: `Usage: hookonce inbox dashboard [options]

Serves the dashboard on 127.0.0.1 until Ctrl-C. It needs @hookonce/dashboard. The address that it
prints holds a new token. Whoever has that address and can reach the port acts in your name.

  --port PORT              Default: a free one. From another machine, use ssh -L
  --read-only              Allow no changes
  --tenant ID              Show only this tenant
  --time-zone ZONE         Such as Europe/Paris. Default UTC
  --by NAME                Who is recorded for its changes. Default: your user name

${DATABASE_HELP}

Example:
  hookonce inbox dashboard --read-only`,

  async run(args, terminal) {
    const flags = parseFlags(args, FLAGS);
    const port = wholeNumber('port', flags.port, 0, 65_535);
    const access = {
      ...(flags['read-only'] ? { role: 'viewer' } : { role: 'operator', name: actorOf(flags) }),
      ...(flags.tenant && { tenant: flags.tenant }),
    };
    const place = placeOf(flags, terminal.host);
    const pages = await fromProject<Package>('@hookonce/dashboard');

    return withInbox(place, async (inbox) => {
      // In the path, because a cookie would go to every port of this host. The pages' links are
      // relative, and they send a Referer only to their own origin.
      const token = randomBytes(24).toString('base64url');
      const serve = pages.dashboard({
        inbox,
        prefix: `/${token}`,
        authorize: () => access,
        timeZone: flags['time-zone'],
        onError: ({ message, cause }: Error) =>
          terminal.say(cause ? `${message} The cause: ${messageOf(cause)}` : message),
      });
      const server = createServer((req, res) => {
        if (isAllowed(req, token)) return serve(req, res);
        res.writeHead(403, { 'Content-Type': 'text/plain' });
        res.end('Open the whole address that "hookonce inbox dashboard" has printed.\n');
      });

      const url = `${await listenOnLoopback(server, port)}/${token}/`;
      const closing = closeOnSignal(server, terminal.host);
      await terminal.result(flags, { url }, [`The dashboard is at ${url}`]);
      terminal.say('Keep the address to yourself. Ctrl-C stops it.');
      await closing;
      return EXIT.ok;
    });
  },
};

function isAllowed({ headers, url = '' }: IncomingMessage, token: string): boolean {
  const [, given = ''] = /^\/([\w-]+)/.exec(url) ?? [];
  return LOOPBACK_HOST.test(headers.host ?? '') && isSameSecret(token, given);
}
