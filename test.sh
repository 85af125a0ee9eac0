#!/bin/bash
# Installs and builds whatever is missing, then runs the tests. Arguments go to CTest: ./test.sh -R search
set -euo pipefail
project=$(dirname "$(realpath "$0")")
mapfile -t judges <"$project/packaging/debian-test-packages.txt"
[[ -z ${CI:-} ]] || "$project/packaging/setup.sh" --packages "${judges[@]}" # without them, some tests are skipped
"$project/packaging/setup.sh" all
exec ctest --test-dir "$project/build/release" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
