import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A loopback proxy in front of a database, which can fail as a network does. */
export interface FaultyLink {
  url: string;
  /** The open connections carry nothing from now on, not even a close. New ones work. */
  silence(): void;
  /** While set, new connections are accepted and never answered. */
  isBlackHole: boolean;
  /** The next reply is lost, and its connection drops. */
  loseNextReply(): void;
  close(): void;
}

export async function faultyLink(target: string, { roundTripMs = 0 } = {}): Promise<FaultyLink> {
  const url = new URL(target);
  const address = { host: url.hostname, port: Number(url.port), noDelay: true };
  const sockets = new Set<Socket>();
  const silent = new WeakSet<Socket>();
  let losesReply = false;

  function track(socket: Socket): Socket {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  }

  function forward(from: Socket, to: Socket, isReply: boolean): void {
    from.on('close', () => silent.has(from) || setTimeout(() => to.destroy(), roundTripMs));
    from.on('data', (chunk) => {
      if (silent.has(from)) return;
      if (isReply && losesReply) {
        losesReply = false;
        from.destroy();
      } else if (isReply && roundTripMs > 0) setTimeout(() => to.write(chunk), roundTripMs);
      else to.write(chunk);
    });
  }

  const server = createServer({ noDelay: true }, (client) => {
    if (link.isBlackHole) return void track(client).resume();
    const upstream = track(connect(address));
    forward(track(client), upstream, false);
    forward(upstream, client, true);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);

  const link: FaultyLink = {
    url: url.href,
    isBlackHole: false,
    silence() {
      for (const socket of sockets) silent.add(socket);
    },
    loseNextReply() {
      losesReply = true;
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  return link;
}
