#!/bin/bash
# Makes the pictures in docs/images from the real window. It needs ImageMagick and xvfb-run.
#     [BUILD=build/release] tests/screenshots/make.sh [SCENE...]
set -euo pipefail
cd "$(dirname "$0")/../.."
images=$PWD/docs/images
cmake --build "${BUILD:=build/release}" --target beamscope screenshots
build=$(realpath "$BUILD")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp docs/examples/everyday.zh "$work"
cd "$work"
"$build/beamscope" translate --model teaching --raw --scoring base everyday.zh >everyday.en
xvfb-run -a -s "-screen 0 1600x1000x24" env QT_QPA_PLATFORM=xcb "$build/tests/screenshots" . everyday.zh everyday.en "$@"

shopt -s nullglob
frames=()
for frame in alpha-*.png; do
    delay=${frame##*-}
    frames+=(-delay "${delay%.png}" "$frame")
done
if ((${#frames[@]})); then
    convert -loop 0 "${frames[@]}" +dither -colors 48 -layers Optimize "$images/alpha.gif"
    rm alpha-*.png
fi
for picture in *.png; do
    convert "$picture" +dither -colors 255 -strip "PNG8:$images/$picture"
done
