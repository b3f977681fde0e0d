"""What each command prints and saves for a tiny game. The JSON is a promise to scripts."""

import json
import re
import shutil
from pathlib import Path

import pytest

from moviesdsl.experiments.review import reviewer as reviewing

FEW = "--seed 1 --jobs 1 --games 200"
WITH_A_PAGE = {
    "simulate": f"simulate tiny.rules {FEW} --track Red.points --track Red.points>12",
    "compare": f"compare tiny.rules bonus.rules {FEW} --track Red.points",
    "sweep": f"sweep tiny.rules --vary laps=2,3,4 {FEW}",
    "grid": f"sweep tiny.rules --vary laps=2,3 --vary prize=0,5 {FEW}",
    "tune": f"tune tiny.rules --vary laps=1:9 --aim turns=12 {FEW}",
    "audit": f"audit bonus.rules {FEW}",
    "review": "review game.json --jobs 1",
    "solve": "solve tiny.rules",
    "solve-two": "solve tiny.rules bonus.rules --for score",
    "odds": "odds tiny.rules Red.points --to-end",
}
WITHOUT = {
    "learn": "learn tiny.rules --out learned.rules --seed 1 --jobs 1 --games 20000",
    "play": "play bonus.rules --players random,bot --seed 1",
    "resume": "resume game.json",
    "replay": "replay game.json --until 2",
    "what-if": "replay game.json --set prize=9",
    "standings": "standings game.json",
    "check": "check bonus.rules",
    "rules": "rules bonus.rules",
    "test": "test scenario.yaml",
}


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("pinned"), tmp_path, dirs_exist_ok=True)
    monkeypatch.setitem(reviewing.BUDGET, "native", 2_000_000)
    cli("play tiny.rules --players random,random --seed 3 --log game.json")

    def run(command):
        printed = cli(command, status=int("prize=9" in command)).out
        return printed.replace(str(tmp_path), "HERE")

    return run


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_A_PAGE | WITHOUT)
def test_json(name, run, text_snapshot):
    printed = json.loads(run(f"{(WITH_A_PAGE | WITHOUT)[name]} --json"), parse_float=rounded)
    assert json.dumps(printed, indent=1, sort_keys=True) == text_snapshot


def rounded(digits):
    """The last places of a square root or a tangent differ from one machine to another."""
    return float(f"{float(digits):.9g}")


@pytest.mark.slow
@pytest.mark.parametrize("name", WITHOUT)
def test_text(name, run, text_snapshot):
    assert run(WITHOUT[name]) == text_snapshot


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_A_PAGE)
def test_text_and_page(name, run, text_snapshot):
    assert run(f"{WITH_A_PAGE[name]} --html page.html") == text_snapshot
    body = Path("page.html").read_text(encoding="utf-8").partition("<body>")[2]
    assert re.sub("(?=<(h[1-3]|p|li|tr|svg)[ >])", "\n", body) == text_snapshot
