// Receives one delivery twice on each framework. `load` is `require` or `import`.
const { once } = require('node:events');
const { createServer } = require('node:http');

module.exports = async function receive(load) {
  const { memoryInbox, signDelivery } = await load('@hookonce/core/testing');
  const { signclad } = await load('@hookonce/providers');
  const signing = { provider: signclad(), secret: 'consumer-secret' };
  const options = { ...signing, on: { document_completed() {} } };
  const routed = { ...options, path: '/' };
  const webhookOf = async (name) => (await load(`@hookonce/${name}`)).webhook;
  const Koa = require('koa');
  const fastify = require('fastify')().register((await webhookOf('fastify'))(routed));
  await fastify.ready();

  const servers = {
    express: createServer(require('express')().use((await webhookOf('express'))(options))),
    koa: createServer(new Koa().use((await webhookOf('koa'))(routed)).callback()),
    fastify: fastify.server,
  };
  for (const [name, server] of Object.entries(servers)) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const request = { method: 'POST', ...signDelivery(signing) };
    const send = async () =>
      (await (await fetch(`http://127.0.0.1:${server.address().port}/`, request)).json()).status;
    console.log(name, await send(), await send());
    server.close();
  }

  const { redisStore } = await load('@hookonce/redis');
  const { postgresStore } = await load('@hookonce/postgres');
  const { sqliteStore } = await load('@hookonce/sqlite');
  const { enqueue } = await load('@hookonce/bullmq');
  const { instrument } = await load('@hookonce/opentelemetry');
  const loaded = [redisStore, postgresStore, sqliteStore, enqueue, instrument];
  console.log(loaded.map(({ name }) => name).join(' '));

  const { createReceiver } = await load('@hookonce/core');
  const { dashboard } = await load('@hookonce/dashboard/fetch');
  const inbox = memoryInbox();
  instrument({ inbox });
  const receiver = createReceiver({ ...signing, inbox, namespace: 'a' });
  await receiver.handle(signDelivery({ ...signing, subject: 'lease-42' }));
  const pages = dashboard({ inbox, authorize: () => ({ role: 'viewer' }) });
  const page = await (await pages(new Request('http://localhost/events'))).text();
  console.log(page.includes('lease-42') ? 'the dashboard lists the event' : page);
};
