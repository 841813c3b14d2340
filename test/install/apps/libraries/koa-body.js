import { webhook } from '@hookonce/koa';
import { signclad } from '@hookonce/providers';
import Router from '@koa/router';
import Koa from 'koa';
import { koaBody } from 'koa-body';

const hook = webhook({ provider: signclad(), secret: process.env.SIGNCLAD_SECRET });
const hooks = new Router().post('/hook', hook, (ctx) => {
  ctx.body = { status: 'processed' };
});
const others = new Router().post('/echo', (ctx) => {
  ctx.body = ctx.request.body;
});

const ORDERS = {
  'hook-first': [hooks.routes(), koaBody()],
  'parser-first': [koaBody({ includeUnparsed: true }), hooks.routes()],
};
const app = new Koa();
for (const middleware of [...ORDERS[process.argv[2]], others.routes()]) app.use(middleware);
app.listen(Number(process.env.PORT), '127.0.0.1');
