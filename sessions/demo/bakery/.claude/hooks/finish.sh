#!/bin/sh
# Sends the agent back to work while a TODO is left.
if grep -rq TODO "$CLAUDE_PROJECT_DIR"; then
  echo "A TODO is left. Finish it before you stop." >&2
  exit 2
fi
