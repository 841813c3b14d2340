import { mkdirSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { memoryStore } from '@hookonce/core';
import { calledUrl, queryOf, toHeaderMap } from '@hookonce/core/internal';
import { readBody, sendAnswer } from '@hookonce/core/node';
import {
  COMMON_HELP,
  type Command,
  orMisuse,
  PUBLIC_URL_HELP,
  parseCommand,
  wholeNumber,
} from '../command.ts';
import { readSecret } from '../input/secret.ts';
import { readPublicUrl } from '../input/target.ts';
import { judge, type Verdict } from '../judge.ts';
import { createPrinter, type Line, printable } from '../output.ts';
import { findProvider } from '../providers.ts';
import { saveDelivery } from '../saved-delivery.ts';
import { closeOnSignal, listenOnLoopback } from '../serve.ts';

const FLAGS = {
  port: { type: 'string', default: '8787' },
  save: { type: 'string' },
  'public-url': { type: 'string' },
} as const;

// Above every preset's own limit, which the receiver then applies.
const CAPTURE_LIMITS = { maxBodyBytes: 64 * 1024 * 1024, bodyTimeoutMs: 30_000 };

export const listen: Command = {
  summary: 'Show deliveries live with their verdict, and save them',
  help: `Usage: hookonce listen --provider NAME [options]

Receives deliveries on 127.0.0.1, on any path, and prints the verdict of each until Ctrl-C.
It answers 200 to valid events, so a provider that reaches it will not send them again.
For whatsapp, set HOOKONCE_VERIFY_TOKEN to pass the subscription's check.

${COMMON_HELP}
${PUBLIC_URL_HELP}
  --port PORT              Default 8787. 0 takes a free one
  --save FOLDER            Save each delivery, refused ones too, for "verify" and "send --file"

Example:
  hookonce listen -p cecursign --save deliveries`,

  async run(args, host) {
    const { values: flags } = parseCommand(args, FLAGS, { maxPositionals: 0 });
    const provider = await findProvider(flags, host);
    const secret = readSecret(flags['secret-file'], host, provider);
    const port = wholeNumber('port', flags.port, 0, 65_535);
    const folder = flags.save;
    if (folder !== undefined) orMisuse(() => mkdirSync(folder, { recursive: true }));
    const options = { provider, secret, store: memoryStore(), namespace: provider.name };
    const publicUrl = readPublicUrl(flags['public-url']);
    const print = createPrinter(host, flags.json);

    async function receive(req: IncomingMessage, res: ServerResponse): Promise<void> {
      const receivedAt = new Date();
      const { method, url: path = '/' } = req;
      const headers = toHeaderMap(req.headers);
      const url = calledUrl(publicUrl ?? origin + path, queryOf(path));
      // Read before any check, so that a refused delivery can be saved too.
      const reading = readBody(req, CAPTURE_LIMITS);
      const body = await reading.then(Buffer.from, () => undefined);

      const request = { method, url: path, headers, body: () => reading };
      const { answer, verdicts } = await judge({ ...options, publicUrl: () => url }, request);
      // After the check, which shows what a custom signature needs.
      const saved =
        folder !== undefined && body && method === 'POST'
          ? saveDelivery(folder, provider, { url, headers, body, receivedAt })
          : undefined;
      for (const verdict of verdicts)
        print({ receivedAt, ...verdict, saved }, describe(verdict, receivedAt, saved));
      sendAnswer(res, answer);
    }

    const server = createServer((req, res) =>
      receive(req, res).catch((error: Error) => {
        host.stderr.write(`Answered 500, so the sender retries: ${printable(error.message)}\n`);
        res.writeHead(500).end();
      }),
    );
    const origin = await listenOnLoopback(server, port);
    print({ listening: `${origin}/` }, [{ text: `Listening for ${provider.name} on ${origin}/` }]);

    await closeOnSignal(server, host);
    return true;
  },
};

function describe(
  { status, outcome, type, key, message }: Verdict,
  receivedAt: Date,
  saved: string | undefined,
): Line[] {
  const facts = [receivedAt.toISOString(), outcome, type?.slice(0, 80), key].filter(Boolean);
  const notes = [message, saved && `Saved as ${saved}`].filter(Boolean);
  return [
    { label: String(status), tone: status < 300 ? 'good' : 'bad', text: facts.join('  ') },
    ...notes.map((note) => ({ text: `     ${note}` })),
  ];
}
