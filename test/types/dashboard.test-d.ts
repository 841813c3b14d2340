import { dashboard } from '@hookonce/dashboard';
import { dashboard as forFastify } from '@hookonce/dashboard/fastify';
import { dashboard as forFetch } from '@hookonce/dashboard/fetch';
import { dashboard as forKoa } from '@hookonce/dashboard/koa';
import { postgresInbox } from '@hookonce/postgres';
import express from 'express';
import Fastify from 'fastify';
import Koa from 'koa';
import pg from 'pg';
import { expectTypeOf, test } from 'vitest';

const inbox = postgresInbox({ pool: new pg.Pool() });

test("authorize gets the host's own request", () => {
  express().use(
    '/admin',
    dashboard({ inbox, authorize: (req) => req.get('x-user') && { role: 'operator' } }),
  );
  new Koa<{ isAdmin?: boolean }>().use(
    forKoa({
      inbox,
      authorize: async (ctx) => ctx.state.isAdmin && { role: 'viewer', name: ctx.ip },
    }),
  );
  Fastify().register(forFastify({ inbox, authorize: ({ ip }) => ({ role: 'viewer', name: ip }) }));
  expectTypeOf(forFetch({ inbox, authorize: () => false })).parameters.toEqualTypeOf<[Request]>();
});

test('authorize must name a role', () => {
  // @ts-expect-error
  dashboard({ inbox, authorize: () => true });
  // @ts-expect-error
  dashboard({ inbox, authorize: () => ({ role: 'admin' }) });
});
