"""Tells whether two machines hold the same program. Its version number is too coarse for that."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_SOURCES = (".py", ".lark", ".wat", ".rules", ".txt")


def digest_of(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@cache
def fingerprint(package: Path = PACKAGE) -> str:
    """The same for a checkout and a wheel, and whatever Git has done to the ends of lines."""
    paths = {path.relative_to(package).as_posix(): path for path in package.rglob("*")}
    digest = sha256()
    for name, path in sorted(paths.items()):
        # Rule files travel with the work, so a machine's own copies play no part.
        if path.suffix in _SOURCES and path.is_file() and not name.startswith("rulesets/"):
            source = path.read_bytes().replace(b"\r\n", b"\n")
            digest.update(f"{name} {len(source)}\n".encode() + source)
    return digest.hexdigest()
