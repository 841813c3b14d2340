import { type Figure, isMet } from './figure.ts';

const ROW = 24;
const TOP = 44;
const LEFT = 430;
const PER_DOUBLING = 80;
const LOWEST = 0.5;

/** A bar for each ratio that has a target, with a tick at that target. The scale is logarithmic. */
export function drawChart(figures: readonly Figure[], title: string): string {
  const ratios = figures.filter(({ atLeast }) => atLeast !== undefined);
  const x = (ratio: number): number =>
    Math.round(LEFT + Math.log2(Math.max(ratio / LOWEST, 1)) * PER_DOUBLING);
  const right =
    x(Math.max(1.2, ...ratios.flatMap(({ value, atLeast = 0 }) => [value, atLeast]))) + 12;
  const [width, height] = [right + 48, TOP + ratios.length * ROW + 28];

  const rows = ratios.map((figure, index) => {
    const y = TOP + index * ROW;
    const fill = isMet(figure) ? '#4c8bd6' : '#e08a3c';
    return [
      `<text x="${LEFT - 8}" y="${y + 13}" text-anchor="end">${figure.work}</text>`,
      `<rect x="${LEFT}" y="${y}" width="${x(figure.value) - LEFT}" height="17" fill="${fill}"/>`,
      `<path d="M${x(figure.atLeast ?? 0)} ${y - 2}v21" stroke="#111" stroke-width="2"/>`,
      `<text x="${right}" y="${y + 13}">${figure.value.toFixed(2)}</text>`,
    ].join('');
  });

  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="sans-serif" font-size="12">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="24" font-weight="bold">${title}</text>
${rows.join('\n')}
<path d="M${x(1)} ${TOP - 6}V${height - 24}" stroke="#777" stroke-dasharray="3 3"/>
<text x="${x(1)}" y="${height - 10}" text-anchor="middle">as fast as the baseline</text>
</svg>
`;
}
