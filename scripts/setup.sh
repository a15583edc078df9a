# shellcheck shell=bash
# Sourced by the other scripts. All that it says goes to stderr, to leave stdout to them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Without dpkg-dev, Meson would install the library in a folder that Debian does not search.
# shellcheck disable=SC2034
{
    build_packages=(gcc libc6-dev dpkg-dev meson ninja-build pkg-config libpng-dev libstb-dev
        libdeflate-dev libyajl-dev libexpat1-dev libcsv-dev libgif-dev libwebp-dev libzstd-dev)
    test_packages=(libcmocka-dev g++ python3 python3-jsonschema git jq make parallel)
    bench_packages=(python3-pygame python3-shapely python3-opencv python3-pil imagemagick time chromium)
}

# Elsewhere than on Debian or Ubuntu, they are named only if the build then fails.
need_packages() {
    wanted_packages="$*"
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing${as_root[*]:+ through sudo}: ${missing[*]}" >&2
    quietly "${as_root[@]}" apt-get update || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" ||
        give_up "Could not install: ${missing[*]}"
}

# build FOLDER [MESON OPTION...]: the options count only the first time.
build() {
    local folder=$1
    shift
    if [[ ! -f $folder/build.ninja ]]; then
        echo "Building in $folder" >&2
        quietly meson setup "$folder" "$root" "$@" ||
            give_up "Install what these Debian packages hold, and try again: $wanted_packages"
    fi
    [[ $(ninja -C "$folder" -n) == *"no work to do"* ]] ||
        ninja -C "$folder" >&2 </dev/null || give_up "The build failed."
}

# Shows a command's output only if it fails, and keeps it from eating our stdin.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 1
    }
}

# Status 2, since 1 would mean a collision.
give_up() {
    echo "$1" >&2
    exit 2
}
