#!/bin/sh
# Runs dochygiene from the clone that pre-commit keeps, and builds it there the first time.
# `language: node` would install it globally from git, where npm leaves out the tools that build it.
set -e
root=$(cd "$(dirname "$0")/../.." && pwd)
if [ ! -e "$root/dist/built" ]; then
  (cd "$root" && npm ci --include=dev --ignore-scripts --loglevel=error && npm run --silent bundle && : >dist/built) >&2
fi
exec node "$root/dist/cli/bin.js" "$@"
