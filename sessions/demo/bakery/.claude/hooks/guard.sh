#!/bin/sh
# Refuses a command that deletes a whole folder.
if grep -Eq 'rm -rf'; then
  echo "Do not delete folders. Ask first." >&2
  exit 2
fi
