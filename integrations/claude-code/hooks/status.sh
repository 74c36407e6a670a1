#!/bin/sh
# What this prints joins the agent's context, so it is silent unless a check is due.
# It looks only on PATH: opening a clone must not run a program out of its node_modules.
if dochygiene status --format json 2>/dev/null | grep -q '"due": *true'; then
  echo "dochygiene: $(dochygiene status)"
fi
