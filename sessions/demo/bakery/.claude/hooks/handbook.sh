#!/bin/sh
# Gives the handbook to the model when a session starts.
cat "$CLAUDE_PROJECT_DIR/HANDBOOK.md"
