#!/usr/bin/env bash
# Runs gridkeep beside OpenCV, cc3d, SciPy and others, which it installs into a throw-away environment.
# Arguments go to peers.py; try --help. With `routes` first, routes.py runs it beside pyastar2d,
# with `process`, process.py times the whole command, and with `module`, module.py times the Python module.
set -euo pipefail
cd "$(dirname "$0")/.."

environment=$(mktemp -d)
trap 'rm -rf "$environment"' EXIT
python3 -m venv "$environment"
"$environment/bin/pip" install --quiet numpy scipy opencv-python-headless connected-components-3d pyastar2d tcod
script=peers
[[ ${1-} != module ]] || "$environment/bin/pip" install --quiet .
if [[ ${1-} == routes || ${1-} == process || ${1-} == module ]]; then
    script=$1
    shift
fi
"$environment/bin/python" "benches/$script.py" "$@"
