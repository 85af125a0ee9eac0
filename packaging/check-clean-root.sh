#!/bin/bash
# Checks the three ways to get Beamscope, each in a fresh minimal Debian root. Run it as root, with debootstrap,
# micromamba, xvfb-run, xdotool and weston on the PATH. RELEASE is bookworm or trixie.
#
#   check-clean-root.sh FOLDER RELEASE               all that follows
#   check-clean-root.sh FOLDER RELEASE prepare       makes the bare root; it is kept, and each check works on a copy
#   check-clean-root.sh FOLDER RELEASE source        clones the last commit, runs run.sh and test.sh, and packs it
#   check-clean-root.sh FOLDER RELEASE package       installs that .deb with apt, translates and opens the window
#   check-clean-root.sh FOLDER RELEASE archive FILE  unpacks an archive from any release, and does the same
set -euo pipefail

project=$(dirname "$(dirname "$(realpath "$0")")")
release=${2:?Name a folder for the roots, and a Debian release.}
folder=$(realpath -m "$1")
work=$folder/$release
stage=${3:-all}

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

prepare() {
    local root=$work/bare
    [[ -e $root.done ]] && return
    mkdir -p "$work"
    rm -rf --one-file-system "$root"
    debootstrap --variant=minbase --include=sudo,git,xz-utils "$release" "$root"
    cp -r /usr/local/share/ca-certificates "$root/usr/local/share/" # a proxy's own authority, if there is one
    as_root "$root" useradd --create-home --shell /bin/bash user
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
    echo "127.0.0.1 localhost $HOSTNAME" >"$root/etc/hosts"
    touch "$root.done"
}

copy_bare() {
    prepare
    rm -rf --one-file-system "${work:?}/$1"
    cp -a "$work/bare" "$work/$1"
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
        time (echo "The house is small." | ./run.sh translate --to de | grep Haus)
        time ./run.sh --version
        time ./test.sh
        cmake --install build/release --prefix ~/installed >/dev/null
        cmake -S packaging/example -B ~/example -G Ninja -DCMAKE_PREFIX_PATH="$HOME/installed"
        cmake --build ~/example
        ~/example/step_search "The house is small." | grep Haus
        time packaging/pack.sh'
    cp "$root"/home/user/beamscope/build/package/beamscope_*.deb "$work/beamscope.deb"
    cp "$root"/home/user/beamscope/build/package/beamscope-*.tar.xz "$work/beamscope.tar.xz"
}

# check_program ROOT PROGRAM. The displays are the host's, so that the root holds only what the package brought.
check_program() {
    as_user "$work/$1" "echo 我喜欢猫。 | $2 translate --model teaching --no-reader | grep -i cat"
    xvfb-run -a "$0" "$folder" "$release" x11 "$@"
    check_wayland "$@"
}

check_x11() {
    install -m 644 "$XAUTHORITY" "$work/$1/home/user/.Xauthority"
    as_user "$work/$1" "timeout 10 $2 || ((\$? == 124))" &
    timeout 10 xdotool search --sync --onlyvisible --name Beamscope >/dev/null
    wait $!
}

check_wayland() {
    local sockets=$work/$1/tmp/wayland
    install -d -m 700 "$sockets"
    XDG_RUNTIME_DIR=$sockets timeout 12 weston --backend=headless-backend.so --socket=display &>/dev/null &
    sleep 2
    as_root "$work/$1" chown -R user /tmp/wayland
    as_user "$work/$1" "export XDG_RUNTIME_DIR=/tmp/wayland WAYLAND_DISPLAY=display QT_QPA_PLATFORM=wayland
        WAYLAND_DEBUG=1 timeout 8 $2 2>requests || ((\$? == 124))
        grep -q 'set_title(.*Beamscope' requests && grep -q 'attach(wl_buffer' requests"
}

check_package() {
    (($(stat -c %s "$work/beamscope.deb") < 150000000)) || { echo "The package is over 150 MB." >&2 && exit 1; }
    copy_bare package
    cp "$work/beamscope.deb" "$work/package/tmp/"
    as_user "$work/package" 'sudo apt-get update
        sudo apt-get install --yes --no-install-recommends /tmp/beamscope.deb'
    check_program package beamscope
}

check_archive() {
    copy_bare archive
    cp "${1:?Name the archive.}" "$work/archive/tmp/beamscope.tar.xz"
    as_user "$work/archive" 'mkdir "my programs" && tar -xf /tmp/beamscope.tar.xz -C "my programs"'
    check_program archive '"my programs"/beamscope-*/bin/beamscope'
}

case $stage in
prepare) prepare ;;
source | package | archive | x11) "check_$stage" "${@:4}" ;;
all) check_source; check_package; check_archive "$work/beamscope.tar.xz" ;;
*) echo "There is no stage \"$stage\"." >&2; exit 2 ;;
esac
echo "Passed: $stage"
