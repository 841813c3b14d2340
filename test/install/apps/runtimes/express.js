import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import express from 'express';

const hook = webhook({ provider: signclad(), secret: process.env.SIGNCLAD_SECRET });
express()
  .use(hook, (_req, res) => res.json({ status: 'processed' }))
  .listen(Number(process.env.PORT), '127.0.0.1');
