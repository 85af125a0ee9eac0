#!/bin/bash
# Installs what the build needs and lacks: system packages, and LibTorch and its like in .deps.
# With arguments, it then builds those CMake targets in build/release. It is silent when there is nothing to do.
# `--packages NAME...` installs those Debian packages instead, and does nothing else.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."
exec >&2 </dev/null # standard input and output belong to the program that is run next

readonly micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0
readonly micromamba_url=${BEAMSCOPE_MICROMAMBA_URL:-$micromamba_release/micromamba-linux-64}
readonly micromamba_sha256=9496f94a8b78c536573c93d946ec9bba74bd9ff79ee55aaa4b546e30db8f511b
readonly tools=$PWD/build/tools
readonly needs="a C++20 compiler, CMake 3.25, Ninja, Qt 6.4 (Widgets, Network, Svg, Test), QCustomPlot for Qt 6, ICU,
CLD2, zstd, zlib, Expat, md4c, libzip, pdftotext, a CJK font and curl.
Their Debian names are in packaging/debian-packages.txt."

fail() {
    echo "setup: $*"
    exit 1
}

have() { command -v "$1" >/dev/null; }

install_packages() {
    local missing sudo=()
    have dpkg-query || return 0
    # shellcheck disable=SC2016
    mapfile -t missing < <(printf '%s\n' "$@" |
        grep -vxFf <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null | sed -n 's/^installed //p'))
    ((${#missing[@]} > 0)) || return 0
    if ! grep -qx 'ID=debian' /etc/os-release; then
        [[ -e build/release/build.ninja ]] || echo "setup: if the build fails, install these packages: ${missing[*]}"
        return 0
    fi
    if ((EUID != 0)); then
        have sudo || fail "as root, run: apt-get install --no-install-recommends ${missing[*]}"
        sudo=(sudo)
    fi
    echo "Installing system packages: ${missing[*]}"
    "${sudo[@]}" apt-get update || true # one broken source of the user's need not stop us
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
}

download_micromamba() {
    have curl || install_packages curl
    have curl || fail "please install curl, or put micromamba, mamba or conda on the PATH."
    echo "Downloading micromamba"
    mkdir -p "$tools"
    curl --fail --location --retry 2 --progress-bar --output "$tools/download" "$micromamba_url" ||
        fail "cannot download micromamba. Check the network, or put micromamba, mamba or conda on the PATH."
    if ! sha256sum --check --status <<<"$micromamba_sha256  $tools/download"; then
        rm "$tools/download"
        fail "the download of micromamba has the wrong checksum, so it was thrown away."
    fi
    chmod +x "$tools/download"
    mv "$tools/download" "$tools/micromamba"
}

make_prefix() {
    local conda
    if [[ -L .deps ]]; then # someone else's prefix, which is theirs to keep up to date
        [[ -e .deps/lib/libtorch_cpu.so ]] || fail ".deps is a link to a prefix without LibTorch. Remove the link."
        return 0
    fi
    cmp --silent packaging/environment.yml .deps/environment.yml && return 0
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "Beamscope builds on Linux for x86-64 only."
    if ! conda=$(type -P micromamba || type -P mamba || type -P conda); then
        [[ -x $tools/micromamba ]] || download_micromamba
        conda=$tools/micromamba
        export MAMBA_ROOT_PREFIX=$tools/mamba
    fi
    echo "Installing LibTorch, SentencePiece and Highway from conda-forge into .deps"
    rm -rf .deps build/release
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$conda" env create --prefix "$PWD/.deps" --file packaging/environment.yml ||
        fail "cannot install the libraries of packaging/environment.yml. Check the network and run this again."
    cp packaging/environment.yml .deps/ # last, so that an install that was cut short is done again
}

build() {
    local jobs
    { have cmake && have ninja; } || fail "please install $needs"
    if [[ ! -e build/release/build.ninja ]]; then
        cmake --preset release --log-level=WARNING || fail "the build needs $needs"
        echo "Building Beamscope. The first time takes several minutes."
    fi
    # A file that includes Torch's headers takes up to 2 GB to compile.
    jobs=$(awk -v cores="$(nproc)" '/^MemTotal/ { n = int($2 / 2000000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)
    cmake --build build/release --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}" --target "$@" |
        sed --unbuffered '/Re-checking globbed directories/d; /no work to do/d'
}

if [[ ${1:-} == --packages ]]; then
    install_packages "${@:2}"
    exit
fi
mkdir -p build
exec 9>build/setup.lock
flock 9
# A package that is followed by a number exists from that release on.
# shellcheck disable=SC1091
debian=$(. /etc/os-release && echo "${VERSION_ID:-99}")
packages=()
while read -r package since; do
    ((${since:-0} > ${debian%%[^0-9]*} + 0)) || packages+=("$package")
done <packaging/debian-packages.txt
install_packages "${packages[@]}"
make_prefix
(($# == 0)) || build "$@" 9>&-
