"""`movies new`."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, play

from moviesdsl.engine.loader import load

BASES = ["official", "official-pitch", str(ROOT / "examples/pig.rules")]
each_base = pytest.mark.parametrize("base", BASES, ids=lambda base: Path(base).stem)


def finished_game(path):
    rules = load(str(path))
    assert not rules.warnings
    result, said = play(rules, "2")
    assert result.status == "finished"
    return said


def uncommented(text):
    return re.sub(r"^# ", "", text, flags=re.MULTILINE)


@each_base
def test_it_runs_as_written_and_changes_nothing(cli, base):
    assert "movies play my-rule.rules" in cli("new my-rule --extends", base).out
    assert load("my-rule.rules").ruleset.variants == ["My Rule"]
    assert finished_game("my-rule.rules") == finished_game(base)


@each_base
def test_every_example_works_alone_and_all_together(cli, base):
    cli("new mine --extends", base)
    path = Path("mine.rules")
    text = path.read_text()
    examples = re.findall(r"(?:^# .*\n)+", text, flags=re.MULTILINE)
    assert len(examples) >= 3
    for example in examples:
        path.write_text(text.replace(example, uncommented(example)))
        assert finished_game(path)
    path.write_text(uncommented(text))
    assert any("gets a gold star" in line for line in finished_game(path))


def test_the_base_is_found_from_another_folder(cli, tmp_path, monkeypatch):
    for folder in ("games", "mine", "elsewhere"):
        Path(folder).mkdir()
    shutil.copy(ROOT / "examples/pig.rules", "games")
    cli("new mine/greedy --extends games/pig.rules")
    assert 'extends "../games/pig.rules"' in Path("mine/greedy.rules").read_text()
    monkeypatch.chdir("elsewhere")
    assert finished_game(tmp_path / "mine/greedy.rules")


def test_the_base_is_the_official_game_unless_named(cli):
    cli("new mine.rules")
    assert 'extends "official"' in Path("mine.rules").read_text()


def test_its_examples_are_written_as_a_rule_file_must_be(cli):
    Path("euros.rules").write_text('extends "official"\nmoney shown as "1.000 euro"\n')
    cli("new mine --extends euros.rules")
    assert "#     starting_cash = $1,000,000\n" in Path("mine.rules").read_text()


def test_it_never_overwrites(cli):
    Path("mine.rules").write_text("an evening's work")
    assert "already a file mine.rules" in cli("new mine", status=1).err
    assert Path("mine.rules").read_text() == "an evening's work"


def test_an_unknown_base_leaves_no_file(cli):
    assert "`official`" in cli("new mine --extends oficial", status=1).err
    assert not Path("mine.rules").exists()


def test_a_missing_folder_is_reported(cli):
    assert "could not write" in cli("new nowhere/mine", status=1).err


def test_braces_in_the_name_are_only_text(cli):
    cli("new", "{odd}")
    assert load("{odd}.rules").ruleset.variants == ["{Odd}"]
