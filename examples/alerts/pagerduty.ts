import type { InboxProblem, WatchOptions } from '@hookonce/core';

interface Service {
  /** The integration key of a service that takes the Events API v2. */
  routingKey: string;
  /** Names your app, so that two apps do not resolve each other's alerts. */
  source: string;
  baseUrl?: string;
}

/** Triggers an alert for each urgent problem, and resolves it when the problem ends. */
export function toPagerDuty({
  routingKey,
  source,
  baseUrl = 'https://events.pagerduty.com',
}: Service): WatchOptions {
  async function send(
    action: 'trigger' | 'resolve',
    problem: InboxProblem,
    signal: AbortSignal,
  ): Promise<void> {
    if (!problem.isUrgent) return;
    const { key, kind, title, namespace, consumer, tenant, since } = problem;
    const response = await fetch(`${baseUrl}/v2/enqueue`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({
        routing_key: routingKey,
        event_action: action,
        dedup_key: `${source}:${key}`,
        payload: {
          summary: [title, namespace, consumer, tenant].filter(Boolean).join(' / '),
          source,
          severity: 'critical',
          class: kind,
          timestamp: since,
          custom_details: problem,
        },
      }),
      signal,
    });
    // The default log shows an error's code, and not its message.
    if (!response.ok)
      throw Object.assign(new Error('PagerDuty refused.'), { code: `HTTP_${response.status}` });
  }

  return {
    name: 'pagerduty',
    onProblem: (problem, { signal }) => send('trigger', problem, signal),
    onResolved: (problem, { signal }) => send('resolve', problem, signal),
  };
}
