// How single values are shown.
import { fromNow } from '@hookonce/core/internal';
import type { Child, FC } from 'hono/jsx';
import { visible } from '../lib/text.ts';
import { useVisit } from '../visit.ts';

const MAX_LENGTH = 2_000;
const YEAR_10000 = Date.UTC(10_000, 0);

/** A value from a delivery. It cannot change the direction of the text around it. */
export const Text: FC<{ of: string }> = ({ of }) => (
  <bdi>{visible(of.length > MAX_LENGTH ? `${of.slice(0, MAX_LENGTH)}…` : of)}</bdi>
);

export const Code: FC<{ of: string }> = ({ of }) => (
  <code>
    <Text of={of} />
  </code>
);

// Text in double quotes may come from a delivery, so a backtick in it is only a backtick.
const QUOTED_OR_CODE = /("(?:[^"\\]|\\.)*"|`[^`]*`)/;

/** A sentence of our own, with the names in backticks set as code. */
export const Prose: FC<{ of: string }> = ({ of }) => (
  <>
    {of
      .split(QUOTED_OR_CODE)
      .map((part) => (/^`.+`$/.test(part) ? <code>{part.slice(1, -1)}</code> : part))}
  </>
);

export const Time: FC<{ at: Date | string; withAge?: boolean }> = ({ at, withAge }) => {
  const { zone } = useVisit();
  const date = new Date(at);
  const time = date.getTime();
  // A sender chooses when its event happened, and may choose a year that no clock shows.
  if (!(Math.abs(time) < YEAR_10000)) return <Text of={String(at)} />;
  return (
    <>
      <time datetime={date.toISOString()}>
        {zone.clockAt(time).replace('T', ' ')} {zone.labelAt(time)}
      </time>
      {withAge && <span class="aside"> {fromNow(date)}</span>}
    </>
  );
};

/** Names and values. A row without a value is left out. */
export const Facts: FC<{ rows: [name: Child, value: Child][]; class?: string }> = (props) => (
  <dl class={`facts ${props.class ?? ''}`}>
    {props.rows
      .filter(([, value]) => value)
      .map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);
