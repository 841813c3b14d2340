import { defineProvider } from '@hookonce/core';
import { webhook } from '@hookonce/express';
import { slack } from '@hookonce/providers';
import express, { type Express } from 'express';

/** Slash commands and interactions are signed as events are, but they come as forms. */
const provider = defineProvider({
  name: 'slack-commands',
  scheme: slack().scheme,
  format: {
    unwrap(body) {
      const form = new URLSearchParams(body.toString());
      // An interaction is JSON in one field. A command is the fields themselves.
      return form.get('payload') ?? JSON.stringify(Object.fromEntries(form));
    },
  },
  // Some interactions have no id of their own. This one goes unused, as dedupe is off.
  id: ({ trigger_id }) => trigger_id ?? 'none',
  type: ({ command, type }) => command ?? type,
});

export function createApp(secret: string): Express {
  // Attach mode, so the route gives the reply. A duplicate could only get Hookonce's own answer.
  const hook = webhook({ provider, secret, store: false });
  return express().post('/slack', hook, (req, res) => {
    const { type, payload } = hook.event(req);
    if (type === '/echo') res.json({ response_type: 'ephemeral', text: payload.text });
    else res.end();
  });
}
