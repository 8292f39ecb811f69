#!/usr/bin/env bash
# Installs the browser and the PDF reader that the dashboard's tests use, then lints and type-checks the page's JavaScript.
set -euo pipefail
web=$(cd "$(dirname "$0")/../runner/internal/web" && pwd)

missing=()
command -v chromium >/dev/null || missing+=(chromium fonts-liberation)
command -v pdftotext >/dev/null || missing+=(poppler-utils)
command -v npm >/dev/null || missing+=(npm)
if ((${#missing[@]})); then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# The tools go in a copy: some npm packages hold Go files, which `go test ./...` would find.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$web/." "$work"
cd "$work"
npm ci --loglevel=error --ignore-scripts --no-audit --no-fund
npx eslint --max-warnings 0 .
npx tsc

gzip -d third_party/outline.json.gz
node make-outline.js >node_modules/outline.json
node trim-schema.js <node_modules/vega-lite/build/vega-lite-schema.json >node_modules/vega-lite-schema.json
for library in vega/build/vega.min.js vega-lite/build/vega-lite.min.js vega-interpreter/build/vega-interpreter.js \
  leaflet/dist/leaflet.{js,css} outline.json vega-lite-schema.json; do
  cmp "node_modules/$library" "third_party/${library##*/}" || {
    echo "third_party does not match package.json: run runner/internal/web/refresh.sh" >&2
    exit 1
  }
done
echo "dashboard JavaScript: lint, types and library copies are in order"
