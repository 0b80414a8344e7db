#!/usr/bin/env bash
# Builds dist/hooktui-VERSION-OS-ARCH.tar.gz for this system, and tries it from an empty folder.
# usage: release.sh [VERSION]     (default: what git describes)
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:-$(git describe --tags --always --dirty)}
name=hooktui-$version-$(go env GOOS)-$(go env GOARCH)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
stage=$scratch/$name
binary=$stage/hooktui$(go env GOEXE)
mkdir -p "$stage" dist

go build -trimpath -ldflags "-s -w -X github.com/hooktui/hooktui/tui/cli.version=$version" -o "$binary" .
git ls-files README.md docs | grep -v '\.go$' | tar -cf - -T - | tar -xf - -C "$stage"

# notices TITLE DIR prints every licence file of a module, those of the C code that it carries included.
notices() {
  local files
  files=$(find "$2" -type f \( -iname 'LICEN[CS]E*' -o -iname 'COPYING*' -o -iname 'NOTICE*' \) \
    -not -path '*/testdata/*' -not -path '*/node_modules/*' -not -name '*.go' | sort)
  if [ -z "$files" ]; then
    echo "$1 has no licence file" >&2
    return 1
  fi
  while read -r file; do
    printf '\n==== %s: %s ====\n\n' "$1" "${file#"$2"/}"
    cat "$file"
  done <<<"$files"
}
{
  echo "hooktui $version includes the following software."
  printf '\n==== Go ====\n\n'
  cat "$(go env GOROOT)/LICENSE"
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' . | sort -u |
    while read -r module dir; do notices "$module" "$dir"; done
} >"$stage/THIRD-PARTY-NOTICES.txt"

tar -czf "dist/$name.tar.gz" -C "$scratch" "$name"

rm -r "$stage"
tar -xzf "dist/$name.tar.gz" -C "$scratch"
scripts/try_install.sh "$binary" "$stage/docs/examples"
echo "dist/$name.tar.gz"
