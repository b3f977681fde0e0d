"""Prints a pin for the lowest version that pyproject.toml allows of all that users install."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
for_users = [each for name in extras if name not in ("test", "lint") for each in extras[name]]
for requirement in [*project["dependencies"], *for_users]:
    found = re.match(r"(.+?)>=([\d.]+)", requirement)
    if not found:
        raise SystemExit(f"Give {requirement} a lowest version in pyproject.toml.")
    print(f"{found[1]}=={found[2]}")
