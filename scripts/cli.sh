#!/bin/sh
# Runs the command line from the folder where npm was called. A first build reports on stderr, to keep stdout clean.
set -e
cli=$PWD/out/cli/tessera.mjs
[ -f "$cli" ] || node scripts/bootstrap.js build cli >&2
cd "${INIT_CWD:-.}"
exec node "$cli" "$@"
