"""Which browser holds which seat. Only digests of their tokens are kept."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from hashlib import sha256

_SHORTEST_TOKEN = 32


def new_token(offered: str = "") -> tuple[str, str]:
    """Gives a token, and the device that it makes of whoever has it."""
    token = offered if len(offered) >= _SHORTEST_TOKEN else secrets.token_urlsafe(24)
    return token, _digest(token)


def _digest(token: str) -> str:
    return sha256(token.encode("utf-8", "replace")).hexdigest()


@dataclass
class Devices:
    hosts: list[str] = field(default_factory=list)
    holders: dict[int, str] = field(default_factory=dict)  # by the place of the seat, from 0

    def known_as(self, token: str) -> str:
        device = _digest(token)
        return device if device in (*self.hosts, *self.holders.values()) else ""

    def new_host(self) -> str:
        token, device = new_token()
        self.hosts.append(device)
        return token

    def places_of(self, device: str) -> list[int]:
        return sorted(place for place, holder in self.holders.items() if holder == device)
