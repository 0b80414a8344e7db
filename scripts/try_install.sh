#!/usr/bin/env bash
# Runs an installed binary from an empty folder: the demo, the example gates' tests and the Python examples.
# usage: try_install.sh HOOKTUI EXAMPLES_DIR     (both absolute)
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$2/python" "$scratch/hooks"
mkdir "$scratch/empty"
cd "$scratch/empty"
# A version manager may find Python through the real home.
HOOKTUI_PYTHON=${HOOKTUI_PYTHON:-$(python3 -c 'import sys; print(sys.executable)')}
export HOOKTUI_PYTHON HOME=$scratch CLAUDE_CONFIG_DIR=$scratch HOOKTUI_MANAGED_DIR=$scratch

"$1" --version
"$1" demo | grep -c 'asks the model'
"$1" test --hooks examples | tail -n 1
"$1" test --hooks ../hooks | tail -n 1
"$1" demo --hooks ../hooks | grep -c 'new_breakpoint: fired'
