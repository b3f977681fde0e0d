"""Runs a script under node, with the packages in `tests/package.json`."""

import json
import os
import shutil
import subprocess

import pytest
from helpers import ROOT


def node_modules(*packages):
    """Their folder, if they are all there."""
    missing = [name for name in packages if not (ROOT / "tests/node_modules" / name).is_dir()]
    if missing or not shutil.which("node"):
        give_up = pytest.fail if os.environ.get("MOVIES_NEEDS_TOOLS") else pytest.skip
        give_up("This needs Node.js, and `npm install` in `tests/`.")
    return ROOT / "tests/node_modules"


def run_node(script, given, *packages):
    """The script reads JSON and prints JSON."""
    node_modules(*packages)
    done = subprocess.run(
        ["node", script], input=json.dumps(given), capture_output=True, encoding="utf-8", timeout=60
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
