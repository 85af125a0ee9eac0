#!/bin/bash
# Installs and builds whatever is missing, then runs Beamscope with these arguments.
set -euo pipefail
project=$(dirname "$(realpath "$0")")
"$project/packaging/setup.sh" beamscope
exec "$project/build/release/beamscope" "$@"
