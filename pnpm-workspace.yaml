packages:
  - packages/*

verifyDepsBeforeRun: install

allowBuilds:
  better-sqlite3: false
  esbuild: false
  msgpackr-extract: false
