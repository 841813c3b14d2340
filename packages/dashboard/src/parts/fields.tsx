// Fields of the forms that are sent with GET.
import { MAX_REASON_LENGTH } from '@hookonce/core/internal';
import type { FC, PropsWithChildren } from 'hono/jsx';
import { shownAs } from '../data/filter.ts';
import { NO_TENANT, type Params, toQuery } from '../lib/links.ts';
import { visible } from '../lib/text.ts';
import { useVisit } from '../visit.ts';

/** A browser that goes back must not fill in values that the page was not made with. */
export const GetForm: FC<PropsWithChildren<{ page: string; class: string; label?: string }>> = (
  props,
) => {
  const action = useVisit().link(props.page);
  // A browser drops the query of a form's address.
  const kept = Object.fromEntries(new URLSearchParams(action.split('?')[1]));
  return (
    <form class={props.class} action={action} aria-label={props.label} autocomplete="off">
      <HiddenFields of={kept} />
      {props.children}
    </form>
  );
};

interface TextFieldProps {
  name: string;
  label: string;
  value: string | undefined;
  placeholder?: string | undefined;
}

export const TextField: FC<TextFieldProps> = ({ label, ...input }) => (
  <label>
    {label}
    <input {...input} spellcheck={false} />
  </label>
);

/** Somebody who is limited to one tenant has no choice. */
export const TenantField: FC<{ value: string | null | undefined; placeholder?: string }> = ({
  value,
  placeholder,
}) => {
  if (useVisit().access.tenant) return null;
  if (value !== null) return <TextField name="tenant" label="Tenant" {...{ value, placeholder }} />;
  return (
    <label class="check">
      <input type="checkbox" name={NO_TENANT} value="true" checked /> No tenant
    </label>
  );
};

export const TimeField: FC<TextFieldProps> = ({ name, label, value }) => {
  const { zone } = useVisit();
  return (
    <label>
      {label} ({zone.name})
      <input
        type="datetime-local"
        step="any"
        name={name}
        value={value && zone.clockAt(Date.parse(value))}
      />
      <HiddenFields of={{ [shownAs(name)]: value }} />
    </label>
  );
};

interface ChoiceProps {
  name: string;
  label: string;
  value: string | undefined;
  among: string[];
  /** What it is called to choose none. Without this, one must be chosen. */
  none?: string;
}

/** It is left out if there is nothing to choose. */
export const Choice: FC<ChoiceProps> = ({ name, label, value, among, none }) => {
  const choices = [...new Set([...among, value ?? []].flat())];
  if (choices.length === 0) return null;
  return (
    <label>
      {label}
      <select name={name}>
        {none && <option value="">{none}</option>}
        {choices.map((each) => (
          <option value={each} selected={each === value}>
            {visible(each)}
          </option>
        ))}
      </select>
    </label>
  );
};

export const HiddenFields: FC<{ of: Params }> = ({ of }) => (
  <>
    {[...toQuery(of)].map(([name, value]) => (
      <input type="hidden" name={name} value={value} />
    ))}
  </>
);

export const ReasonField: FC<{ value?: string | undefined }> = ({ value }) => (
  <label class="long">
    Reason
    <input
      name="reason"
      value={value}
      required
      maxlength={MAX_REASON_LENGTH}
      placeholder="Kept on record"
    />
  </label>
);
