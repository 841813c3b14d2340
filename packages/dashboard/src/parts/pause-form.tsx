import type { InboxStats, PauseFilter } from '@hookonce/core';
import type { FC } from 'hono/jsx';
import { consumersIn } from '../data/consumers.ts';
import { Choice, GetForm, ReasonField, TenantField, TextField, TimeField } from './fields.tsx';
import { LABELS } from './filter.tsx';
import { Notice, Page } from './layout.tsx';
import { SubmitOrCancel } from './submit.tsx';
import { Text } from './values.tsx';

/** A pause as somebody has filled it in so far. */
export interface PauseDraft extends Partial<PauseFilter> {
  reason: string | undefined;
  until: string | undefined;
}

interface PauseFormProps {
  draft: PauseDraft;
  stats: InboxStats;
  mistake: string | undefined;
}

export const PauseForm: FC<PauseFormProps> = ({ draft, stats, mistake }) => (
  <Page title="Pause events" section="Overview">
    <h1>Pause events</h1>
    {mistake && (
      <Notice tone="bad" icon="stop">
        Nothing was paused. <Text of={mistake} />
      </Notice>
    )}
    <GetForm class="card pad stack confirm" page="pause">
      <p>Choose what to hold back while you fix something. The next page asks you to confirm.</p>
      <div class="fields">
        <Choice
          name="namespace"
          label={LABELS.namespace}
          value={draft.namespace}
          among={Object.keys(stats)}
        />
        <Choice
          name="consumer"
          label={LABELS.consumer}
          value={draft.consumer}
          among={consumersIn(stats)}
          none="All"
        />
        <TenantField value={draft.tenant} placeholder="All" />
        <TextField name="type" label={LABELS.type} value={draft.type} placeholder="All" />
      </div>
      <div class="fields">
        <ReasonField value={draft.reason} />
        <TimeField name="until" label="Until, if it ends by itself" value={draft.until} />
      </div>
      <SubmitOrCancel label="Continue" />
    </GetForm>
  </Page>
);
