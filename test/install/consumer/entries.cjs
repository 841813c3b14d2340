// Every entry point of every installed Hookonce package.
const { readdirSync } = require('node:fs');
const { join, posix } = require('node:path');

module.exports = readdirSync(join(__dirname, 'node_modules/@hookonce')).flatMap((folder) => {
  const { name, exports } = require(`@hookonce/${folder}/package.json`);
  const subpaths = Object.keys(exports).filter((subpath) => subpath !== './package.json');
  return subpaths.map((subpath) => posix.join(name, subpath));
});
