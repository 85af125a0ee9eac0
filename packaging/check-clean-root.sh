#!/bin/bash
# Checks the two ways to get Beamscope, each in a fresh minimal Debian 12 root. Run it as root, with debootstrap,
# micromamba, xvfb-run and xdotool on the PATH.
#
#   check-clean-root.sh FOLDER                all that follows
#   check-clean-root.sh FOLDER prepare        makes the bare roots; they are kept, and each check works on a copy
#   check-clean-root.sh FOLDER source         clones the last commit, runs run.sh and test.sh, and builds the .deb
#   check-clean-root.sh FOLDER package [DEB]  installs the .deb with apt, translates and opens the window
set -euo pipefail

project=$(dirname "$(dirname "$(realpath "$0")")")
work=$(realpath -m "${1:?Name a folder for the roots.}")
stage=${2:-all}

# The mounts are in a namespace of their own, so none outlives the command. Proxies and hub settings are passed on.
as_root() {
    local root=$1 passed
    shift
    mapfile -t passed < <(env | grep -E -i '^(HF_HUB_[A-Z_]*TIMEOUT|HF_ENDPOINT|(https?|no)_proxy|DISPLAY)=')
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" sh -ec '
        mount -t tmpfs tmpfs "$0/dev/shm"
        mount -t devpts -o newinstance,ptmxmode=666 devpts "$0/dev/pts"
        exec chroot "$0" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"
    ' "$root" "${passed[@]}" "$@"
}

as_user() {
    as_root "$1" runuser -u user -- bash -euo pipefail -c "cd; $2"
}

# make_bare NAME TOOLS PACKAGES...: TOOLS are installed. PACKAGES are only downloaded, to save time later.
make_bare() {
    local root=$work/bare-$1 tools=$2
    shift 2
    [[ -e $root.done ]] && return
    rm -rf --one-file-system "$root"
    debootstrap --variant=minbase --include="$tools" bookworm "$root"
    cp -r /usr/local/share/ca-certificates "$root/usr/local/share/" # a proxy's own authority, if there is one
    as_root "$root" useradd --create-home --shell /bin/bash user
    as_root "$root" apt-get update
    as_root "$root" apt-get install --yes --no-install-recommends --download-only "$@"
    touch "$root.done"
}

prepare() {
    local packages
    mapfile -t packages <"$project/packaging/debian-packages.txt"
    mkdir -p "$work"
    make_bare source sudo,git "${packages[@]}" dpkg-dev file
    make_bare package sudo libqt6widgets6 libqt6svg6 libqcustomplot2.1-qt6 qt6-qpa-plugins fonts-inter fonts-noto-cjk \
        ca-certificates
}

copy_bare() {
    rm -rf --one-file-system "${work:?}/$1"
    cp -a "$work/bare-$1" "$work/$1"
    echo "127.0.0.1 localhost $HOSTNAME" >"$work/$1/etc/hosts"
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$work/$1/etc/sudoers.d/user"
}

# shellcheck disable=SC2016
check_source() {
    local root=$work/source
    copy_bare source
    cp "$(command -v micromamba)" "$root/usr/local/bin/"
    git clone --quiet --bare --no-hardlinks "$project" "$root/srv/beamscope.git"
    as_root "$root" chown -R user /srv/beamscope.git
    as_user "$root" '
        git clone file:///srv/beamscope.git
        cd beamscope
        time (echo "The house is small." | ./run.sh translate | grep Haus)
        time ./run.sh --version
        time ./test.sh
        cmake --install build/release --prefix ~/installed >/dev/null
        cmake -S packaging/example -B ~/example -G Ninja -DCMAKE_PREFIX_PATH="$HOME/installed"
        cmake --build ~/example
        ~/example/step_search "The house is small." | grep Haus
        sudo apt-get install --yes --no-install-recommends dpkg-dev file
        cpack --config build/release/CPackConfig.cmake -B build/package'
    cp "$root"/home/user/beamscope/build/package/beamscope_*.deb "$work/beamscope.deb"
}

check_package() {
    local root=$work/package deb=${1:-$work/beamscope.deb}
    (($(stat -c %s "$deb") < 150000000)) || { echo "$deb is over 150 MB." >&2 && exit 1; }
    copy_bare package
    cp "$deb" "$root/tmp/beamscope.deb"
    as_user "$root" '
        sudo apt-get install --yes /tmp/beamscope.deb --no-install-recommends
        echo "我喜欢猫。" | beamscope translate --model teaching | grep -i cat'
    # The display is the host's, so that the root holds only what the package asked for.
    xvfb-run -a "$0" "$work" window
}

check_window() {
    local root=$work/package
    install -m 644 "$XAUTHORITY" "$root/home/user/.Xauthority"
    as_user "$root" 'timeout 20 beamscope --model teaching || (($? == 124))' &
    timeout 20 xdotool search --sync --onlyvisible --name Beamscope >/dev/null
    wait $!
}

case $stage in
prepare) prepare ;;
source) prepare; check_source ;;
package) prepare; check_package "${3:-}" ;;
window) check_window ;;
all) prepare; check_source; check_package ;;
*) echo "There is no stage \"$stage\"." >&2; exit 2 ;;
esac
echo "Passed: $stage"
