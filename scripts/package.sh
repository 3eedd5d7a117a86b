#!/usr/bin/env bash
# Builds the packages of the named systems (linux, windows; default both) into dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

version=$(sed -n 's/^Version = "\(.*\)"/\1/p' cmd/icdesk/FyneApp.toml)
maintainer=${MAINTAINER:-The ICDesk authors <icdesk@example.invalid>}
mkdir -p dist
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# programs DIR [LINKER FLAGS OF THE APP]
programs() {
  export CGO_CFLAGS=-O2 # without -g, since the programs are stripped
  CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o "$1/" ./cmd/icdesk-cli
  CGO_ENABLED=1 go build -trimpath -ldflags "-s -w ${2:-}" -o "$1/" ./cmd/icdesk
}

# documents DIR PROGRAM...
documents() {
  mkdir -p "$1"
  cp -r README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs "$1"
  scripts/package-notices.sh "${@:2}" >"$1/THIRD-PARTY-NOTICES.txt"
}

# refuse_local_paths DIR
refuse_local_paths() {
  if grep -rlF -e "$PWD/cmd/" -e "$work" -e "$(go env GOMODCACHE)/" -e "$(go env GOROOT)/src/" "$1" >&2; then
    echo "The files above name a folder of this machine." >&2
    exit 1
  fi
}

# linux_tree DIR lays out what goes under /usr or ~/.local.
linux_tree() {
  local cli=$1/bin/icdesk-cli share=$1/share
  programs "$1/bin"
  documents "$share/doc/icdesk" "$1"/bin/*
  install -Dm644 packaging/icdesk.desktop "$share/applications/icdesk.desktop"
  install -Dm644 assets/icon/icon.png "$share/icons/hicolor/256x256/apps/icdesk.png"
  install -Dm644 assets/icon/icon.svg "$share/icons/hicolor/scalable/apps/icdesk.svg"
  "$cli" completion bash | install -Dm644 /dev/stdin "$share/bash-completion/completions/icdesk-cli"
  "$cli" completion zsh | install -Dm644 /dev/stdin "$share/zsh/vendor-completions/_icdesk-cli"
  "$cli" completion fish | install -Dm644 /dev/stdin "$share/fish/vendor_completions.d/icdesk-cli.fish"
  chmod -R u=rwX,go=rX "$1"
  refuse_local_paths "$1"
}

# deb TREE
deb() {
  local root=$work/debian/icdesk arch linked
  local doc=$root/usr/share/doc/icdesk
  arch=$(dpkg --print-architecture)
  mkdir -p "$root/DEBIAN"
  cp -r "$1" "$root/usr"
  { cat LICENSE; printf '\nThe work of others in these programs is listed in THIRD-PARTY-NOTICES.txt.\n'; } >"$doc/copyright"
  rm "$doc/LICENSE"
  install -Dm644 packaging/lintian-overrides "$root/usr/share/lintian/overrides/icdesk"
  printf 'icdesk (%s) stable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' "$version" "$maintainer" "$(date -Ru)" |
    gzip -9n >"$doc/changelog.gz"
  # The template adds the X libraries that GLFW loads as it starts, which dpkg-shlibdeps cannot see.
  linked=$(cd "$work" && touch debian/control && dpkg-shlibdeps -O debian/icdesk/usr/bin/icdesk)
  sed -e "s/@VERSION@/$version/; s/@ARCH@/$arch/; s/@MAINTAINER@/$maintainer/" \
    -e "s/@SIZE@/$(du -sk "$root/usr" | cut -f1)/; s/@LINKED@/${linked#*=}/" packaging/control >"$root/DEBIAN/control"
  (cd "$root" && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)
  dpkg-deb --root-owner-group --build "$root" "$dist/icdesk_${version}_$arch.deb" >/dev/null
}

linux() {
  local name
  name=icdesk-$version-linux-$(go env GOARCH)
  scripts/need-packages.sh dpkg-dev
  linux_tree "$work/$name"
  tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -czf "$dist/$name.tar.gz" "$name"
  deb "$work/$name"
}

windows() {
  local name=icdesk-$version-windows-amd64 mingw=x86_64-w64-mingw32
  scripts/need-packages.sh gcc-mingw-w64-x86-64 icoutils zip
  icotool --create --raw assets/icon/icon.png --output "$work/icdesk.ico"
  sed "s/@VERSION@/$version/; s/@NUMBERS@/${version//./,},0/" packaging/icdesk.rc |
    $mingw-windres --include-dir "$work" --output-format coff --output "$work/resources.o"
  GOOS=windows GOARCH=amd64 CC=$mingw-gcc programs "$work/$name" "-H windowsgui -extldflags $work/resources.o"
  documents "$work/$name" "$work/$name"/*.exe
  refuse_local_paths "$work/$name"
  rm -f "$dist/$name.zip"
  (cd "$work" && zip -qrX "$dist/$name.zip" "$name")
}

[ $# -gt 0 ] || set -- linux windows
for system; do
  case $system in
  linux | windows) "$system" ;;
  *) echo "There is no package for $system; choose linux or windows." >&2 && exit 2 ;;
  esac
done
(cd dist && sha256sum icdesk[-_]"$version"[-_]* | tee SHA256SUMS)
