import type { Delivery, ReceiverRequest, WebhookEvent } from '@hookonce/core';
import type { Figure } from './figure.ts';
import { deliveryAbout, endpoint, engines } from './inboxes.ts';
import { type Contender, inFlight, race } from './rounds.ts';

function sending(send: ReturnType<typeof endpoint>, count: number, callers: number): Contender {
  return () => {
    const signed = Array.from({ length: count }, () => deliveryAbout());
    return inFlight(count, () => send(signed.pop() as ReceiverRequest), callers)();
  };
}

export async function* measure(): AsyncGenerator<Figure> {
  for await (const { name, open, prepare } of engines()) {
    await prepare('CREATE TABLE bare (key text PRIMARY KEY, headers text, body bytea)')();
    const insert = prepare('INSERT INTO bare VALUES ($1, $2, $3) ON CONFLICT DO NOTHING');
    const save = ({ key }: WebhookEvent, { headers, rawBody }: Delivery) =>
      insert(key, JSON.stringify(headers), rawBody);
    const bare = endpoint({ store: false, on: { '*': save } });
    const inbox = endpoint({ inbox: open('accepting') });

    const ratio = await race(
      {
        bare: sending(bare, 1_500, 64),
        inbox: sending(inbox, 3_000, 64),
        bareAlone: sending(bare, 300, 1),
        alone: sending(inbox, 300, 1),
      },
      15,
    );
    const work = `${name} inbox accepting, against one INSERT`;
    yield { work: `${work}, 64 in flight`, ...ratio('inbox', 'bare'), atLeast: 3 };
    yield { work: `${work}, one caller`, ...ratio('alone', 'bareAlone'), atLeast: 0.7 };
  }
}
