#!/usr/bin/env bash
# The extension's part of ./dev: `run.sh lint`, or `run.sh package VERSION FILE`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
command -v npm >/dev/null || ../../dev install-packages npm
if [[ $1 == lint ]]; then
  # The packager is listed as optional, since it needs three times as many packages as all the rest.
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --omit=optional >&2
  exec npm run --silent lint
fi
[[ node_modules/.package-lock.json -nt package-lock.json && -e node_modules/.bin/vsce ]] || npm ci --no-audit --no-fund >&2

# The bundle holds the client library and what that uses, so their licences go with it.
mkdir -p out
cp ../../LICENSE LICENSE.txt
npm ls --omit=dev --omit=optional --all --parseable | tail -n +2 | sort | while read -r folder; do
  printf '\n%s\n\n' "${folder##*/node_modules/}"
  cat "$folder"/[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*
done >out/THIRD-PARTY-NOTICES.txt
npm run --silent package -- "$2" --no-update-package-json --out "$3" >&2
