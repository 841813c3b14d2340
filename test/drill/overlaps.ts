/**
 * Counts the handlers that started while another of their subject was running. A line of the log
 * is "start RUN SUBJECT" or "end RUN SUBJECT". A run that was killed has no end, and is left out.
 */
export function countOverlaps(log: string): number {
  const lines = log
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' '));
  const ended = new Set(lines.filter(([word]) => word === 'end').map(([, run]) => run));
  const running = new Map<unknown, number>();
  let overlaps = 0;
  for (const [word, run, subject] of lines) {
    const others = running.get(subject) ?? 0;
    if (word === 'start' && others > 0) overlaps++;
    if (ended.has(run)) running.set(subject, others + (word === 'start' ? 1 : -1));
  }
  return overlaps;
}
