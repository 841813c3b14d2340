import { createHash } from 'node:crypto';
import { changesOf } from '@hookonce/core/internal';
import { type Context, Hono } from 'hono';
import { html } from 'hono/html';
import { secureHeaders } from 'hono/secure-headers';
import { accessOf, checkSameOrigin } from './access.ts';
import { Background } from './data/background.ts';
import { ACTION_KINDS, ScopedInbox } from './data/scoped-inbox.ts';
import { type Place, placeOf } from './lib/place.ts';
import { type DashboardOptions, toSettings } from './options.ts';
import { PageError } from './page-error.ts';
import { actionPage, performAction } from './pages/action.tsx';
import { activityPage } from './pages/activity.tsx';
import { documentPage } from './pages/document.tsx';
import { documentsPage } from './pages/documents.tsx';
import { downloadBody, downloadEvidence } from './pages/downloads.ts';
import { ErrorPage } from './pages/error.tsx';
import { eventPage } from './pages/event.tsx';
import { eventsPage } from './pages/events.tsx';
import { overviewPage } from './pages/overview.tsx';
import { confirmPause, performPause } from './pages/pause.tsx';
import { problemsPage } from './pages/problems.tsx';
import { seeOther } from './pages/redirect.ts';
import { confirmResume, performResume } from './pages/resume.tsx';
import { STYLES } from './parts/styles.ts';
import { CurrentVisit, PageWithStatus, type Reply, type Visit, withStatus } from './visit.ts';

/** A request, as a host passes it on. It has no body: an action is all in its URL. */
export interface HostCall<HostRequest> {
  request: HostRequest;
  method: string;
  /** The path and query inside the dashboard. */
  url: string;
  /** The same, before any prefix was taken off. */
  fullUrl: string;
  header(name: string): string | undefined;
}

const SECURE_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    styleSrc: [`'sha256-${createHash('sha256').update(STYLES).digest('base64')}'`],
    imgSrc: ['data:'],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: 'DENY',
  // With no referrer at all, browsers would not name the origin of a form either.
  referrerPolicy: 'same-origin',
  // These two hold for the whole site, so they are the app's to choose.
  strictTransportSecurity: false,
  originAgentCluster: false,
});

/** The dashboard, apart from any framework. The function that it returns never rejects. */
export function createDashboard<HostRequest>(
  options: DashboardOptions<HostRequest>,
): (call: HostCall<HostRequest>) => Promise<Response> {
  const settings = toSettings(options);
  const background = new Background(changesOf(options.inbox), settings.report);
  type Env = { Bindings: HostCall<HostRequest> & Place; Variables: { visit: Visit } };
  const app = new Hono<Env>({ strict: false });

  function send(c: Context<Env>, reply: Reply) {
    if (reply instanceof Response) return reply;
    const { status, page } =
      reply instanceof PageWithStatus ? reply : new PageWithStatus(200, reply);
    const shown = <CurrentVisit.Provider value={c.var.visit}>{page}</CurrentVisit.Provider>;
    return c.html(html`<!doctype html>${shown}`, status);
  }
  const serve = (page: (visit: Visit, ref: string) => Promise<Reply>) => async (c: Context<Env>) =>
    send(c, await page(c.var.visit, c.req.param('ref') ?? ''));

  app.use(SECURE_HEADERS, async (c, next) => {
    await next();
    c.header('Cache-Control', 'no-store');
  });
  app.use(async (c, next) => {
    const { request, method, header, link, movedTo } = c.env;
    const access = await accessOf(options, request, settings.timeoutMs);
    c.set('visit', {
      ...settings,
      access,
      inbox: new ScopedInbox(options.inbox, background, access, settings.timeoutMs),
      query: new URL(c.req.url).searchParams,
      link,
    });
    if (method === 'POST') checkSameOrigin(header);
    else if (movedTo) return seeOther(movedTo);
    background.tend();
    return next();
  });

  app.get('/', serve(overviewPage));
  app.get('/problems', serve(problemsPage));
  app.get('/events', serve(eventsPage));
  app.get('/events/:ref', serve(eventPage));
  app.get('/events/:ref/body', serve(downloadBody));
  app.get('/events/:ref/evidence', serve(downloadEvidence));
  app.get('/documents', serve(documentsPage));
  app.get('/documents/:ref', serve(documentPage));
  app.get('/activity', serve(activityPage));
  for (const kind of ACTION_KINDS) {
    app.get(
      `/${kind}`,
      serve((visit) => actionPage(visit, kind)),
    );
    app.post(
      `/${kind}`,
      serve((visit) => performAction(visit, kind)),
    );
  }
  app.get('/pause', serve(confirmPause));
  app.post('/pause', serve(performPause));
  app.get('/resume', serve(confirmResume));
  app.post('/resume', serve(performResume));
  app.all('*', () => {
    throw new PageError(
      404,
      'Page not found',
      'The dashboard has no page at this address. If it says so for every page, its `prefix` option must be the path that it is served under.',
    );
  });

  app.onError((thrown, c) => {
    const error =
      thrown instanceof PageError
        ? thrown
        : new PageError(500, 'Something went wrong', 'The page could not be made.', thrown);
    if (error.status >= 500) settings.report(error);
    return send(c, withStatus(error.status, <ErrorPage error={error} />));
  });

  return async (call) => {
    // No route takes any other method, and `Request` refuses some.
    const method = ['GET', 'HEAD', 'POST'].includes(call.method) ? call.method : 'OTHER';
    const place = placeOf(call.url, call.fullUrl, call.header('referer'));
    const request = new Request(`http://dashboard.invalid${place.url}`, { method });
    return app.fetch(request, { ...call, ...place });
  };
}
