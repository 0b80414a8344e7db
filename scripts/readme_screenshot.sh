#!/bin/sh
# Draws docs/screenshot.png from the real binary. Needs tmux, the DejaVu fonts, and a $PYTHON that has Pillow.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
go build -o "$scratch/hooktui" .
HOME=$scratch CLAUDE_CONFIG_DIR=$scratch HOOKTUI_MANAGED_DIR=$scratch "${PYTHON:-python3}" scripts/screenshot.py -o docs/screenshot.png --size 150x34 -- "$scratch/hooktui" demo
