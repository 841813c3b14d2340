import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import { webhook } from '@hookonce/fastify';
import { signclad } from '@hookonce/providers';
import fastify from 'fastify';

const options = { provider: signclad(), secret: process.env.SIGNCLAD_SECRET, on: { '*'() {} } };
const app = fastify();
await app.register(swagger, { openapi: {} });
await app.register(rateLimit, { max: 2 });
await app.register(
  webhook({ ...options, path: '/hook', routeOptions: { config: { rateLimit: false } } }),
);
// The limiter adds its hook to this list.
await app.register(webhook({ ...options, path: '/limited', routeOptions: { onRequest: [] } }));
app.get('/hook', { config: { rateLimit: false } }, () => app.swagger().paths);
await app.listen({ port: Number(process.env.PORT), host: '127.0.0.1' });
