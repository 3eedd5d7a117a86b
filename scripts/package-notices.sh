#!/usr/bin/env bash
# Prints the third-party notices of the named programs, and fails if a linked module has no licence.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/.." && pwd)

declare -A embedded=([fyne.io/fyne/v2]=fyne [github.com/klippa-app/go-pdfium]=go-pdfium)
declare -A printed # by checksum, where a text first stood

notice() { # TITLE FILE
  local sum
  sum=$(sha256sum <"$2")
  printf '\n======== %s ========\n\n' "$1"
  if [ -n "${printed[$sum]:-}" ]; then
    echo "The same text as under ${printed[$sum]}."
  else
    printed[$sum]=$1
    tr -d '\r' <"$2"
  fi
}

module() { # PATH VERSION
  local dir files file
  dir=$(go -C "$root" list -m -f '{{.Dir}}' "$1")
  files=$(find "$dir" \( -name testdata -o -name cmd -o -name .github \) -prune -o -type f ! -name '*.go' \
    \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -name PATENTS \) -printf '%P\n' | sort)
  if ! grep -qiE '^(licen[cs]e|copying)[^/]*$' <<<"$files"; then
    echo "$1 $2 is linked in, and has no licence file" >&2
    exit 1
  fi
  while read -r file; do notice "$1 $2: $file" "$dir/$file"; done <<<"$files"
  if [ -n "${embedded[$1]:-}" ]; then
    for file in "$root/packaging/notices/${embedded[$1]}"/*; do notice "$1 embeds: ${file##*/}" "$file"; done
  fi
}

built=$(go version -m "$@")
modules=$(awk '$1 == "dep" { print $2, $3 }' <<<"$built" | sort -u)

echo "ICDesk is under the MIT licence. It contains the following work of others."
notice "The built-in code books" "$root/assets/codebooks/NOTICE.md"
go_licence=$(go env GOROOT)/LICENSE
[ -f "$go_licence" ] || go_licence=/usr/share/doc/golang-$(go env GOVERSION | grep -oE '[0-9]+\.[0-9]+')-go/copyright # Debian moves it
notice "The Go runtime and standard library" "$go_licence"
while read -r path version; do module "$path" "$version"; done <<<"$modules"
if grep -q GOOS=windows <<<"$built"; then
  notice "The MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright
fi
