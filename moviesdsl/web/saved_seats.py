"""What an evening needs to carry on with the same phones, kept in a file beside its log."""

from __future__ import annotations

import contextlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.files import beside, bytes_in, replace_file
from moviesdsl.play.session.speaking_up import Ahead
from moviesdsl.web.devices import Devices


@dataclass
class SavedSeats:
    port: int = 0
    has_phones: bool = False
    devices: Devices = field(default_factory=Devices)
    ahead: list[Ahead] = field(default_factory=list)
    address: str = ""  # that phones joined at; a browser keeps its token for that one only

    def text(self, seed: int) -> str:
        devices = {"hosts": self.devices.hosts, "holders": list(self.devices.holders.items())}
        rest = {"port": self.port, "phones": self.has_phones, "ahead": self.ahead}
        return json.dumps({"seed": seed, **devices, **rest, "address": self.address})


def path_for(log: Path) -> Path:
    return beside(log, "table")


def read(log: Path, seed: int) -> SavedSeats:
    """Reads the seats. If there are none, or they are another game's, people take them afresh."""
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        kept = json.loads(bytes_in(path_for(log), limits.FILE_BYTES))
        holders = {int(place): str(device) for place, device in kept["holders"]}
        ahead = [
            Ahead(str(seat), str(question), answer and str(answer), int(length))
            for seat, question, answer, length in kept["ahead"]
        ]
        if kept["seed"] == seed and 0 <= kept["port"] < 2**16:
            devices = Devices([*map(str, kept["hosts"])], holders)
            address = str(kept.get("address", ""))
            return SavedSeats(int(kept["port"]), kept["phones"] is True, devices, ahead, address)
    return SavedSeats()


def write(log: Path, text: str) -> None:
    """Saves the seats, or raises OSError. They hold sealed answers, so only the owner may read."""
    replace_file(path_for(log), text.encode(), 0o600)


def remove(log: Path) -> None:
    with contextlib.suppress(OSError):
        path_for(log).unlink()
