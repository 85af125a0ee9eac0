#!/bin/bash
# Builds the Debian package and the archive for other distributions into build/package. It runs on Debian.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."
packaging/setup.sh --packages dpkg-dev file patchelf xz-utils
packaging/setup.sh beamscope
rm -rf build/package
cpack --config build/release/CPackConfig.cmake -B build/package

name=beamscope-$(build/release/beamscope --version | cut -d ' ' -f 2)-linux-x86_64
folder=$PWD/build/package/$name
cmake --install build/release --component program --prefix "$folder" --strip >/dev/null

# bundle FOLDER FILE...: copies files of the system into the archive, with their packages' licences.
bundle() {
    local into=$folder/$1 package
    shift
    install -D -m 644 -t "$into" "$@"
    # A file may be registered with or without /usr.
    for package in $(realpath "$@" | sed 's|^/usr|*|' | xargs dpkg-query --search | cut -d : -f 1 | sort -u); do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$folder/share/doc/beamscope/licences/$package/copyright"
    done
}

# No plugin for OpenGL comes along, so no driver of the system is ever loaded beside the archive's libraries.
plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
for plugin in "$plugins"/{platforms/libq{xcb,wayland-generic,offscreen}.so,imageformats/libqsvg.so,tls/libqopensslbackend.so} \
    "$plugins"/{iconengines,platforminputcontexts,wayland-decoration-client}/*.so \
    "$plugins"/wayland-shell-integration/libxdg-shell.so; do
    bundle "lib/beamscope/plugins/$(basename "$(dirname "$plugin")")" "$plugin"
done

# The C library has to be the system's. So should OpenSSL be, to get the system's security updates.
mapfile -t libraries < <(ldd "$folder/bin/beamscope" "$folder"/lib/beamscope/plugins/*/*.so |
    awk '$3 ~ /^\/(usr\/)?lib\// { print $3 }' | sort -u |
    grep -Ev '/lib(c|m|dl|rt|pthread|resolv|ssl|crypto|stdc\+\+|gcc_s)\.so')
bundle lib/beamscope "${libraries[@]}"
for library in "${libraries[@]##*/}"; do
    patchelf --remove-rpath "$folder/lib/beamscope/$library" # a library's own run path would hide the program's
done
bundle share/beamscope/fonts /usr/share/fonts/opentype/inter/Inter-{Regular,Italic,Medium,SemiBold,Bold}.otf \
    /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc
cp packaging/archive/fonts.conf "$folder/share/beamscope/"
cp packaging/archive/qt.conf "$folder/bin/"
cp packaging/archive/add-to-desktop "$folder/"

XZ_OPT='-2 -T0' tar -cJf "$folder.tar.xz" --owner=0 --group=0 -C build/package "$name"
ls build/package/*.{deb,tar.xz}
