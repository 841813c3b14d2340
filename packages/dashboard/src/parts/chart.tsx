// Positions are percentages and not a viewBox, so that the text keeps its size at any width.
import { HOUR_MS } from '@hookonce/core/internal';
import type { FC } from 'hono/jsx';
import type { Period, Range } from '../data/arrivals.ts';
import { number } from '../lib/text.ts';
import { useVisit } from '../visit.ts';
import { Table } from './table.tsx';
import { Time } from './values.tsx';

const TOP = 20;
const HEIGHT = 130;
const BASELINE = TOP + HEIGHT;
// One failure among thousands must still show.
const MIN_BAR = 3;

const spanOf = ({ since, until }: Period) => ({
  since: since.toISOString(),
  until: until.toISOString(),
});

/** The next round number whose half is whole. */
function scaleFor(max: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(max - 1, 1)));
  return unit * ([2, 4, 6, 8].find((each) => each * unit >= max) ?? 10);
}

export const Chart: FC<{ range: Range; periods: Period[] }> = ({ range, periods }) => {
  const { link, zone } = useVisit();
  const scale = scaleFor(Math.max(...periods.map(({ arrived }) => arrived)));
  const x = (place: number): string => `${((100 * place) / periods.length).toFixed(2)}%`;
  const sum = (part: 'arrived' | 'unfinished' | 'failed'): string =>
    number(periods.reduce((total, period) => total + period[part], 0));

  function column(period: Period, index: number) {
    const { arrived, unfinished, failed } = period;
    const clock = zone.clockAt(period.since.getTime());
    let y = BASELINE;
    const bar = (count: number, kind: string) => {
      const height = count && Math.max(MIN_BAR, (HEIGHT * count) / scale);
      y -= height;
      return (
        count > 0 && <rect class={kind} x={x(index + 0.14)} width={x(0.72)} y={y} height={height} />
      );
    };
    return (
      <>
        <a href={link('events', spanOf(period))} tabindex={-1}>
          <title>{`${clock.slice(0, 16).replace('T', ' ')} ${zone.labelAt(period.since.getTime())}: ${number(arrived)} arrived, ${number(unfinished)} not finished, ${number(failed)} failed`}</title>
          <rect class="period" x={x(index)} width={x(1)} y={TOP} height={HEIGHT} />
          {bar(failed, 'failed')}
          {bar(unfinished, 'unfinished')}
          {bar(arrived - failed - unfinished, 'finished')}
        </a>
        {period.isLabelled && (
          <text x={x(index + 0.5)} y={BASELINE + 18} text-anchor="middle">
            {range.periodMs > HOUR_MS ? clock.slice(5, 10) : clock.slice(11, 16)}
          </text>
        )}
      </>
    );
  }

  return (
    <div class="pad">
      <svg class="chart" height={BASELINE + 26} aria-hidden="true">
        <defs>
          <pattern
            id="stripes"
            width="5"
            height="5"
            patternUnits="userSpaceOnUse"
            patternTransform="rotate(45)"
          >
            <rect class="stripe" width="3" height="5" />
          </pattern>
        </defs>
        {[0, 0.5, 1].map((share) => (
          <>
            <line x2="100%" y1={BASELINE - share * HEIGHT} y2={BASELINE - share * HEIGHT} />
            <text x="-8" y={BASELINE - share * HEIGHT + 4} text-anchor="end">
              {(share * scale).toLocaleString('en', { notation: 'compact' })}
            </text>
          </>
        ))}
        {periods.map(column)}
      </svg>
      <ul class="legend">
        <Key kind="finished" label={`${sum('arrived')} arrived`} />
        <Key kind="unfinished" label={`${sum('unfinished')} not finished`} />
        <Key kind="failed" label={`${sum('failed')} failed`} />
        <li class="muted">By time of arrival, in {zone.name}</li>
      </ul>
      <details>
        <summary>Show as a table</summary>
        <Table
          label="Arrivals"
          rows={periods.toReversed()}
          columns={[
            {
              name: 'From',
              cell: (period) => (
                <a href={link('events', spanOf(period))}>
                  <Time at={period.since} />
                </a>
              ),
            },
            { name: 'Arrived', class: 'number', cell: ({ arrived }) => number(arrived) },
            { name: 'Not finished', class: 'number', cell: ({ unfinished }) => number(unfinished) },
            { name: 'Failed', class: 'number', cell: ({ failed }) => number(failed) },
          ]}
        />
      </details>
    </div>
  );
};

const Key: FC<{ kind: string; label: string }> = ({ kind, label }) => (
  <li>
    <svg width="12" height="12" aria-hidden="true">
      <rect class={kind} width="12" height="12" rx="2" />
    </svg>
    {label}
  </li>
);
