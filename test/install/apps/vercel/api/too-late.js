import hook from './hook.js';

export default async function handler(req, res) {
  if (req.method === 'POST')
    await new Promise((resolve) => req.on('data', () => {}).on('end', resolve));
  await hook(req, res);
}
