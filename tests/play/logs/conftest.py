import io
import json
import shutil
from typing import NamedTuple

import pytest
from helpers import ROOT

from moviesdsl.cli.main import app

# Two rounds, each with a sealed bid from everyone, a roll, and something said to one seat.
BIDS = """\
game "Bids"
players 2 to 3

settings:
    most = 9
    bonus = 0
    rounds = 2

player has:
    points = 0

table has:
    played = 0

question bid(player):
    prompt "Your bid?"
    answer number from 0 to most

rule take_turn(player):
    let bids = ask all players bid
    let face = roll d6
    say "Bids: {bids}. The die shows {face}."
    say "Only {player} hears this." to player
    for other in players:
        other.points += bids[other] + bonus
    played += 1

phase play:
    take_turn(current)

ends when played >= rounds

scoring:
    points: player.points
"""


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """The command line in this process, in a folder that holds bids.rules and pig.rules."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bids.rules").write_text(BIDS)
    shutil.copy(ROOT / "examples/pig.rules", tmp_path)

    def run(words, *more, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        with pytest.raises(SystemExit) as leaving:
            app([*words.split(), *map(str, more)], prog_name="movies")
        return Done(leaving.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def whole(cli, tmp_path):
    """whole.json: Ann bids 1 and 3, and Bo bids 2 and 4."""
    done = cli("play bids.rules --players Ann,Bo --seed 5 --log whole.json", typed="1\n2\n3\n4\n")
    assert done.status == 0, done.err
    return tmp_path / "whole.json"
