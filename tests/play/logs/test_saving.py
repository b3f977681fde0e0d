"""No game is lost: not to a second window, a file that cannot be written, or a crash."""

import io
import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import moviesdsl

PLAY = "play bids.rules --players Ann,Bo --seed 5 --log game.json"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and signals")


def running(*words):
    return subprocess.Popen(
        [sys.executable, "-u", "-m", "moviesdsl", *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def kept_elsewhere():
    (path,) = Path("saved").glob("*.json")
    return path


def hidden_files():
    return [path.name for path in Path().rglob(".*")]


def test_a_game_in_play_cannot_be_opened_again(cli, whole):
    cli(PLAY, typed="1\n")
    with running("resume", "game.json") as first:
        assert any(line.startswith("Bo: Your bid?") for line in first.stdout)
        for command in ("resume game.json", "resume", PLAY, "resume whole.json --log ./game.json"):
            done = cli(command)
            assert (done.status, done.out) == (1, "") and "game.json is in use" in done.err
        with pytest.raises(moviesdsl.Mistake, match="is in use"):
            moviesdsl.replay("game.json").save("game.json")
        assert cli("replay game.json").status == 0
        first.communicate("2\n3\n4\n")
    assert Path("game.json").read_bytes() == whole.read_bytes()
    assert not hidden_files()


def test_a_log_that_has_changed_is_left_alone(cli, whole):
    class Meddling(io.StringIO):
        def readline(self, size=-1):
            shutil.copy(whole, "game.json")
            return super().readline(size)

    done = cli(PLAY, typed=Meddling("9\n9\n"))
    assert done.status == 1 and "Something else has changed game.json" in done.err
    assert Path("game.json").read_bytes() == whole.read_bytes()
    assert "Bids: Ann 9, Bo 9" in cli("replay", kept_elsewhere()).out


def test_the_api_leaves_alone_a_log_that_has_changed(cli, whole):
    cli(PLAY, typed="1\n")
    game = moviesdsl.replay("game.json")
    other = game.copy()
    other.answer("2")
    other.save("game.json")
    game.save("game.json")  # over its own copy's
    cli("resume game.json", typed="2\n3\n4\n")
    game.answer("9")
    with pytest.raises(moviesdsl.Mistake, match=r"(?s)has changed game.json.*is kept in"):
        game.save("game.json")
    assert Path("game.json").read_bytes() == whole.read_bytes()
    assert moviesdsl.replay(kept_elsewhere()).transcript == game.transcript


def read_only():
    shutil.copy("whole.json", "game.json")
    Path("game.json").chmod(0o444)
    return "game.json"


def loop():
    Path("game.json").symlink_to("game.json")
    return "game.json"


@posix
@pytest.mark.parametrize("unwritable", [read_only, loop, lambda: "nowhere/game.json"])
def test_a_log_that_cannot_be_written_is_kept_in_the_data_folder(cli, whole, unwritable):
    name = unwritable()
    done = cli(PLAY, "--log", name, typed="1\n")
    assert done.status == 1 and done.err.count(f"warning: I could not save {name}") == 1
    assert kept_elsewhere().name in done.err.partition("To carry on:")[2]
    assert cli("resume", typed="2\n3\n4\n").status == 0
    assert kept_elsewhere().read_bytes() == whole.read_bytes()
    with pytest.raises(moviesdsl.Mistake, match=r"(?s)could not save.*is kept in"):
        moviesdsl.replay(whole).save(name)


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_save_keeps_the_mode_and_goes_through_a_link(cli, mode):
    cli(PLAY, typed="1\n")
    Path("game.json").chmod(mode)
    Path("link.json").symlink_to("game.json")
    cli("resume link.json", typed="2\n")
    moviesdsl.replay("link.json").save("link.json")
    assert stat.S_IMODE(os.stat("game.json").st_mode) == mode
    assert Path("link.json").is_symlink() and "Bids: Ann 1" in cli("replay game.json").out


@posix
def test_a_game_of_bots_outlives_being_killed(cli):
    play = "play bids.rules --players bot,bot --seed 5 --set rounds=2500 --log"
    with running(*play.split(), "game.json") as game:
        told = [game.stdout.readline() for _ in range(500)][1:]  # a full pipe soon holds it up
        game.kill()
    assert "".join(told) in cli("replay game.json").out
    cli("resume game.json")
    cli(play, "whole.json")
    assert Path("game.json").read_bytes() == Path("whole.json").read_bytes()
    assert not hidden_files()


class Crash(io.StringIO):
    """Standard output that keeps the files as a crash would leave them when a round is told."""

    def write(self, text):
        if text.startswith("Bids") and not Path("crashed").exists():
            Path("crashed").mkdir()
            for path in Path().glob("*game.json*"):
                shutil.copy(path, "crashed")
        return len(text)


@pytest.fixture
def journal(cli, whole, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", Crash())
        cli(PLAY, typed="1\n2\n")
    return Path("crashed/.game.json.journal")


def test_an_answer_that_has_been_narrated_outlives_a_crash(cli, whole, journal):
    assert moviesdsl.replay("crashed/game.json").transcript[0].startswith("Bids: Ann 1, Bo 2")
    cli("resume crashed/game.json", typed="3\n4\n")
    assert Path("crashed/game.json").read_bytes() == whole.read_bytes()
    assert os.listdir("crashed") == ["game.json"]


def test_a_journal_cut_anywhere_still_gives_a_game(cli, journal):
    whole, turns = journal.read_bytes(), set()
    for length in [*range(0, len(whole), 9), len(whole)]:
        journal.write_bytes(whole[:length])
        turns.add(moviesdsl.replay("crashed/game.json").result.turns)
    assert turns == {0, 1}


@pytest.mark.parametrize(
    "line", ["7", "[0, 0, 5]", "[0, 0, [5]]", "[0, Infinity, []]", "[[], 0, []]"]
)
def test_a_damaged_journal_gives_no_traceback(cli, journal, line):
    journal.write_text(f"{journal.read_text()}{line}\n")
    done = cli("replay crashed/game.json")
    assert "Bids: Ann 1" in done.out or ".game.json.journal" in done.err


def test_a_journal_of_another_log_is_ignored(cli, journal):
    cli(PLAY, typed="7\n")
    shutil.copy("game.json", "crashed")
    assert json.loads(cli("replay crashed/game.json --json").out)["turns"] == 0
