import type { InboxProblem, WatchOptions } from '@hookonce/core';

/** Posts each problem, and its end, to an incoming webhook of Slack. */
export function toSlack(webhookUrl: string): WatchOptions {
  async function post(lines: string[], signal: AbortSignal): Promise<void> {
    // A type or a tenant comes from a delivery, and must not become a mention or a link.
    const text = lines
      .join('\n')
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;');
    const response = await fetch(webhookUrl, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ text, mrkdwn: false, unfurl_links: false }),
      signal,
    });
    // The default log shows an error's code, and not its message.
    if (!response.ok)
      throw Object.assign(new Error('Slack refused.'), { code: `HTTP_${response.status}` });
  }

  return {
    name: 'slack',
    onProblem: (problem, { signal }) =>
      post(
        [
          headline(problem.isUrgent ? 'Urgent' : 'Warning', problem),
          problem.detail,
          problem.advice,
        ],
        signal,
      ),
    onResolved: (problem, { signal }) => post([headline('Over', problem)], signal),
  };
}

function headline(label: string, { title, namespace, consumer, tenant }: InboxProblem): string {
  const place = [namespace, consumer, tenant].filter(Boolean).join(' / ').replace(/\s/g, ' ');
  return `${label}: ${title}${place && ` (${place})`}`;
}
