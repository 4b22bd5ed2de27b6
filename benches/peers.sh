#!/usr/bin/env bash
# Runs gridkeep beside OpenCV, cc3d and SciPy, which it installs into a throw-away environment.
# Arguments go to peers.py; try --help.
set -euo pipefail
cd "$(dirname "$0")/.."

environment=$(mktemp -d)
trap 'rm -rf "$environment"' EXIT
python3 -m venv "$environment"
"$environment/bin/pip" install --quiet numpy scipy opencv-python-headless connected-components-3d
"$environment/bin/python" benches/peers.py "$@"
