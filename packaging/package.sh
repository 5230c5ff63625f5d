#!/usr/bin/env bash
# ./dev package: makes a release's files in build/packages. One commit and one set of tools give the same bytes.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${HLSLC_BUILD_DIR:-$root/build}
output=$build/packages
version=$(sed -n 's/^project(hlslc VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
"$root/dev" install-packages bison dpkg-dev file git re2c zip

# Every file gets the commit's time, and the same owner and permissions.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git -C "$root" log -1 --format=%ct)}
export SOURCE_DATE_EPOCH TZ=UTC LC_ALL=C
umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$output"

# Packs the staged folder NAME as NAME.EXTENSION.
archive() {
  local name=$1 extension=$2
  chmod -R u=rwX,go=rX "$stage/$name"
  find "$stage/$name" -exec touch --no-dereference --date="@$SOURCE_DATE_EPOCH" {} +
  rm -f "$output/$name.$extension"
  if [[ $extension == zip ]]; then
    (cd "$stage" && find "$name" -type f | sort | zip --quiet -X -@ "$output/$name.zip")
  else
    tar --create --directory="$stage" --sort=name --owner=0 --group=0 --numeric-owner --format=gnu "$name" |
      gzip --no-name >"$output/$name.$extension"
  fi
}

package_binaries() {
  local platform=$1 name=hlslc-$version-$2 extension=$3 folder=$build/$1
  [[ $platform != linux ]] || folder=$build
  "$root/dev" build "$platform" libraries
  cmake --install "$folder" --strip --prefix "$stage/$name" >/dev/null
  archive "$name" "$extension"
}

package_deb() {
  cpack --config "$build/CPackConfig.cmake" -G DEB -B "$stage/deb" >/dev/null
  cp "$stage"/deb/*.deb "$output"
}

# The commit's files with the generated parser and scanner, so that building them needs neither Bison nor re2c.
package_source() {
  local name=hlslc-$version-source
  git -C "$root" archive --prefix="$name/" HEAD | tar --extract --directory="$stage"
  cmake -DOUTPUT="$stage/$name/grammar/generated" -P "$stage/$name/cmake/Grammar.cmake"
  archive "$name" tar.gz
}

(($#)) || set -- linux windows arm64 macos source vscode
for target in "$@"; do
  case $target in
    linux)
      package_binaries linux "linux-$(uname -m)" tar.gz
      package_deb
      ;;
    windows) package_binaries windows windows-x86_64 zip ;;
    arm64) package_binaries arm64 linux-aarch64 tar.gz ;;
    macos) package_binaries macos macos-arm64 tar.gz ;;
    source) package_source ;;
    vscode) "$root/editors/vscode/run.sh" package "$version" "$output/hlslc-$version.vsix" ;;
    *) echo "dev: cannot package '$target'; ./dev help lists the targets" >&2 && exit 2 ;;
  esac
done

cd "$output"
sha256sum hlslc[-_]* | tee SHA256SUMS
