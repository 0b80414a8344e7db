#!/usr/bin/env bash
# Runs an installed binary from an empty folder: both demos, the example gates' tests and the Python examples.
# usage: try_install.sh HOOKTUI EXAMPLES_DIR     (both absolute)
#        try_install.sh                          (first installs HEAD with `go install MODULE@VERSION`)
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# go_install serves HEAD as a version from a local git repository, and installs that. The module cache is a scratch one,
# so that the made-up version is not remembered; the usual cache serves it the dependencies.
go_install() {
  local module version=v0.0.1
  module=$(go list -m)
  go mod download
  git init -q --bare "$scratch/repo"
  git -C "$scratch/repo" fetch -q --update-shallow "$PWD" "HEAD:refs/tags/$version"
  GOPROXY="file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)" GONOPROXY=$module GONOSUMDB='*' \
    GOMODCACHE=$scratch/modules GOBIN=$scratch/bin GIT_ALLOW_PROTOCOL=file GIT_CONFIG_COUNT=1 \
    GIT_CONFIG_KEY_0="url.file://$scratch/repo.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
    go install -trimpath -modcacherw "$module@$version"
}
if [ $# = 0 ]; then
  cd "$(dirname "$0")/.."
  go_install
  set -- "$scratch/bin/hooktui" "$PWD/docs/examples"
fi

cp -R "$2/python" "$scratch/hooks"
mkdir "$scratch/empty"
cd "$scratch/empty"
# A version manager may find Python through the real home.
HOOKTUI_PYTHON=${HOOKTUI_PYTHON:-$(python3 -c 'import sys; print(sys.executable)')}
export HOOKTUI_PYTHON HOME=$scratch CLAUDE_CONFIG_DIR=$scratch CODEX_HOME=$scratch HOOKTUI_MANAGED_DIR=$scratch

"$1" --version
"$1" demo | grep -c 'asks the model'
PATH= "$1" demo scripts | grep -c 'guard.sh.*blocked' # the record needs no other program
"$1" test --hooks examples | tail -n 1
"$1" test --hooks ../hooks | tail -n 1
"$1" demo --hooks ../hooks | grep -c 'new_breakpoint: fired'
