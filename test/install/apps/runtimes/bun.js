import app from './fetch.js';

Bun.serve({ ...app, hostname: '127.0.0.1', port: Number(process.env.PORT) });
