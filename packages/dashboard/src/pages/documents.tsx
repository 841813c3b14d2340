import { DAY_MS, duration, quote } from '@hookonce/core/internal';
import type { DocumentPage, ListedDocument } from '@hookonce/providers/esign';
import type { FC } from 'hono/jsx';
import { fromCursor } from '../data/cursor.ts';
import { readNoTenant, readOne } from '../data/filter.ts';
import { withoutStraySpaces } from '../data/spaces.ts';
import type { Params } from '../lib/links.ts';
import { sentenceCase } from '../lib/text.ts';
import { invalidAddress } from '../page-error.ts';
import { DocumentTable } from '../parts/document-table.tsx';
import { Choice, GetForm, HiddenFields, TenantField } from '../parts/fields.tsx';
import { Card, Empty, Page } from '../parts/layout.tsx';
import { Paging } from '../parts/paging.tsx';
import { Prose, Time } from '../parts/values.tsx';
import { type Reply, useVisit, type Visit } from '../visit.ts';

const TABS = ['quiet', 'open', 'completed', 'declined', 'voided', 'expired', 'failed'] as const;
const VIEWS = [...TABS, 'draft', 'sent', 'in_progress'] as const;

type View = (typeof VIEWS)[number];
type Owner = { namespace?: string; tenant?: string | null };

const PAGE_SIZE = 50;
// The first page makes two searches, and must load within a second.
const SEARCH_MS = 300;

const titleOf = (view: View): string => (view === 'quiet' ? 'Open and quiet' : sentenceCase(view));

export async function documentsPage(visit: Visit): Promise<Reply> {
  const { inbox, esign, query, link } = visit;
  const owner = await withoutStraySpaces(inbox, readOwner(query));
  const [view, isFirst] = [readView(query), !readOne(query, 'cursor')];
  const quietForMs = Number.isFinite(visit.quietAfterMs) ? visit.quietAfterMs : DAY_MS;
  const search = (which: View | undefined, cursor?: string): Promise<DocumentPage> =>
    inbox.documents(esign, {
      ...owner,
      ...(which === 'quiet' ? { status: 'open', quietForMs } : { status: which }),
      limit: PAGE_SIZE,
      searchMs: SEARCH_MS,
      cursor,
    });
  const [page, quiet] = await Promise.all([
    fromCursor(visit, ['documents', { ...owner, status: view }], (cursor) => search(view, cursor)),
    view === undefined && isFirst ? search('quiet') : undefined,
  ]);
  const isUnfiltered = view === undefined && isFirst && Object.keys(owner).length === 0;
  if (isUnfiltered && page.items.length === 0 && !page.cursor) return <NothingYet />;
  const isShownAbove = (item: ListedDocument): boolean =>
    quiet?.items.some(({ ref }) => ref === item.ref) ?? false;
  const items = page.items.filter((item) => !isShownAbove(item));
  const namespaces = [...items, ...(quiet?.items ?? [])].map(({ namespace }) => namespace);
  const quietHint = `No event for ${duration(quietForMs)}. If one has ended at the provider, \`reconcile()\` finds that out.`;

  return (
    <Page title="Documents" section="Documents">
      <div class="heading">
        <h1>Documents</h1>
      </div>
      <OwnerForm owner={owner} view={view} namespaces={namespaces} />
      <nav class="tabs" aria-label="Documents by status">
        {[undefined, ...TABS].map((status) => (
          <a
            href={link('documents', { ...owner, status })}
            aria-current={status === view ? 'true' : undefined}
          >
            {status ? titleOf(status) : 'All'}
          </a>
        ))}
      </nav>
      {quiet && (
        <Found
          title={titleOf('quiet')}
          hint={quietHint}
          page={quiet}
          further={{ ...owner, status: 'quiet' }}
        />
      )}
      <Found
        title={view ? titleOf(view) : 'Latest'}
        hint={view === 'quiet' ? quietHint : undefined}
        page={{ ...page, items: items.toSorted((a, b) => Number(b.isOpen) - Number(a.isOpen)) }}
      />
      <Paging
        page="documents"
        params={{ ...owner, status: view }}
        cursor={page.cursor}
        label="Look further back"
      />
    </Page>
  );
}

const NothingYet: FC = () => (
  <Page title="Documents" section="Documents">
    <h1>Documents</h1>
    <Empty title="No documents yet">
      <p>
        When an e-signature provider sends events, its documents are listed here with their status
        and signers.
      </p>
    </Empty>
  </Page>
);

function readOwner(query: URLSearchParams): Owner {
  const [namespace, tenant] = ['namespace', 'tenant'].map((name) => readOne(query, name));
  return { ...(namespace && { namespace }), ...(tenant && { tenant }), ...readNoTenant(query) };
}

function readView(query: URLSearchParams): View | undefined {
  const text = readOne(query, 'status');
  const view = VIEWS.find((each) => each === text);
  if (view || text === undefined) return view;
  throw invalidAddress(`${quote(text)} is not a status. The choices are ${VIEWS.join(', ')}.`);
}

interface FoundProps {
  title: string;
  hint: string | undefined;
  page: DocumentPage;
  /** Where the search goes on, unless the page's own links say. */
  further?: Params;
}

const Found: FC<FoundProps> = ({ title, hint, page: { items, cursor, searchedTo }, further }) => {
  const { link, query } = useVisit();
  return (
    <Card
      title={title}
      tools={
        hint && (
          <span class="muted">
            <Prose of={hint} />
          </span>
        )
      }
    >
      {items.length > 0 && <DocumentTable label={title} items={items} />}
      {items.length === 0 && !cursor && (
        <p class="pad muted">There are {query.get('cursor') ? 'no older ones' : 'none'}.</p>
      )}
      {searchedTo && (
        <p class="pad muted">
          Looked back to <Time at={searchedTo} />
          {items.length === 0 && ', and found none'}. There may be older ones.{' '}
          {further && (
            <a href={link('documents', { ...further, cursor })}>
              Look for more open and quiet ones
            </a>
          )}
        </p>
      )}
    </Card>
  );
};

const OwnerForm: FC<{ owner: Owner; view: View | undefined; namespaces: string[] }> = ({
  owner,
  view,
  namespaces,
}) => (
  <GetForm class="card filters" page="documents" label="Filter">
    <HiddenFields of={{ status: view }} />
    <div class="fields">
      <Choice
        name="namespace"
        label="Endpoint"
        value={owner.namespace}
        among={namespaces}
        none="Any"
      />
      <TenantField value={owner.tenant} />
      <button type="submit" class="button">
        Apply
      </button>
    </div>
  </GetForm>
);
