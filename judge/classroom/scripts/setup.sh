#!/usr/bin/env bash
# Gradescope runs this once, to build the image in which each submission is marked.
set -euo pipefail

packages=(PACKAGES)
if ((${#packages[@]})) && ! dpkg --status "${packages[@]}" &>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${packages[@]}"
fi

# uv fetches a newer Python if that of the image is too old.
python3 -m pip install --target /opt/uv uv
/opt/uv/bin/uv venv --no-project --python ">=3.11,<3.15" /opt/judge
/opt/uv/bin/uv pip install --no-cache --python /opt/judge --requirement /autograder/source/requirements.txt
cp -r /autograder/source/judge /opt/judge/lib/python3*/site-packages/
/opt/judge/bin/python -I -m compileall -q /opt/judge/lib/python3*/site-packages/judge

# This keeps the answers from a student's code, even in a container that blocks Landlock.
chmod 000 /autograder/source/ /opt/judge/lib/python3*/site-packages/judge/{problems,solutions,mines,kit}
