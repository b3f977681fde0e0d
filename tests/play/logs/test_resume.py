import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

PLAY = "play bids.rules --players Ann,Bo --seed 5 --log game.json"
BIDS = ["1\n", "2\n", "3\n", "4\n"]


def kinds(name):
    return [seat["kind"] for seat in json.loads(Path(name).read_text())["players"]]


class ThenCtrlC(io.StringIO):
    def readline(self, size=-1):
        return super().readline(size) or signal.default_int_handler(signal.SIGINT, None)


@pytest.mark.parametrize(("keyboard", "status"), [(io.StringIO, 0), (ThenCtrlC, 130)])
@pytest.mark.parametrize("given", range(4))  # 1 and 3 fall between two sealed answers
def test_resume_after_any_answer(cli, whole, keyboard, status, given):
    stopped = cli(PLAY, "--json", typed=keyboard("".join(BIDS[:given])))
    assert (stopped.status, stopped.json["status"]) == (status, "unfinished")
    assert "movies resume game.json" in stopped.err
    assert cli("replay game.json --json").json == stopped.json
    assert cli("resume game.json", typed="".join(BIDS[given:])).out == cli("replay whole.json").out
    assert Path("game.json").read_bytes() == whole.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_resume_after_a_signal_between_two_sealed_answers(cli, whole, name, status):
    with subprocess.Popen(
        [sys.executable, "-m", "moviesdsl", *PLAY.split()],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        # A test run that was started in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as game:
        game.stdin.write("1\n")
        game.stdin.flush()
        assert any(line.startswith("Bo: Your bid?") for line in game.stderr)
        game.send_signal(getattr(signal, name))
        assert game.wait(60) == status
    assert cli("resume", typed="2\n3\n4\n").status == 0
    assert Path("game.json").read_bytes() == whole.read_bytes()


def test_resuming_does_not_show_a_sealed_answer(cli):
    cli(PLAY, typed="7\n")
    done = cli("resume game.json")
    assert "Bo: Your bid?" in done.err and "7" not in done.out + done.err


def test_bots_go_on_after_max_turns_as_if_they_had_not_stopped(cli):
    play = "play pig.rules --players random,cautious --seed 2 --log"
    cli(play, "whole.json")
    cli(play, "game.json", "--max-turns", 3)
    assert cli("resume game.json --max-turns 1 --json").json["turns"] == 3
    assert cli("resume game.json --max-turns 5 --json").json["turns"] == 5
    cli("resume game.json")
    assert Path("game.json").read_bytes() == Path("whole.json").read_bytes()


def test_seats_change_hands(cli):
    cli(PLAY, typed="1\n")
    before = Path("game.json").read_bytes()
    done = cli("resume game.json --players Bo=bot --log by-name.json", typed="3\n")
    assert "Bids: Ann 1," in done.out and "Bids: Ann 3," in done.out and "Bo: " not in done.err
    assert cli("resume game.json --players random,bot --log in-order.json").status == 0
    assert (kinds("by-name.json"), kinds("in-order.json")) == (["human", "bot"], ["random", "bot"])
    assert cli("replay by-name.json in-order.json").out.count("Finished") == 2
    assert cli("resume game.json --players Cy=bot").status == 2
    assert Path("game.json").read_bytes() == before


def test_by_default_the_last_unfinished_game_is_resumed(cli):
    assert "no unfinished game" in cli("resume").err
    for age, typed in enumerate(["1\n", "2\n", "".join(BIDS)]):
        cli(f"play bids.rules --players Ann,Bo --log {age}.json", typed=typed)
        os.utime(f"{age}.json", (age + 1000, age + 1000))
    assert "Bids: Ann 2, Bo 9" in cli("resume", typed="9\n9\n9\n").out
    assert "Bids: Ann 1, Bo 9" in cli("resume", typed="9\n9\n9\n").out


def test_a_finished_game_is_kept_as_it_is(cli, whole):
    before = whole.read_bytes()
    done = cli("resume whole.json")
    assert done.status == 0 and "already over" in done.err
    cli("resume whole.json --log copy.json")
    assert whole.read_bytes() == Path("copy.json").read_bytes() == before


def test_an_unfinished_log_need_not_say_where_it_stopped(cli, whole):
    cli(PLAY, typed="1\n")
    log = json.loads(Path("game.json").read_text())
    del log["stopped"]
    Path("game.json").write_text(json.dumps(log))
    cli("resume game.json", typed="2\n3\n4\n")
    assert Path("game.json").read_bytes() == whole.read_bytes()
