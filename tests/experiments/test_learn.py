"""`movies learn`: its file and its report. Most tests supply the lesson themselves."""

import json
import os
import shlex
import signal
import sys
from pathlib import Path

import pytest

from moviesdsl.engine.loader import load
from moviesdsl.experiments import tutor
from moviesdsl.players.learning.lesson import Studied

pytestmark = pytest.mark.usefixtures("tiny")
LEARN = "learn tiny.rules --players 2 --seed 1 --out out.rules"
TRAP = """    jump: no
after take_turn:
    if ask player jump "Jump?": player.points /= turn - turn"""


def add_to_tiny(text):
    Path("tiny.rules").write_text(f"{Path('tiny.rules').read_text()}{text}\n")


def lines_in(path):
    tactics = [each for question in load(str(path)).ruleset.questions for each in question.tactics]
    return sum(each.strategy == "learned" for each in tactics)


def test_what_is_really_learned_wins_and_is_the_same_for_any_jobs(figures):
    found, text = figures(f"{LEARN} --games 1500 --jobs 1"), Path("out.rules").read_text()
    assert found["summary"].startswith("`learned` beats `bot`")
    assert figures(f"{LEARN} --games 1500 --jobs 2") == found
    assert Path("out.rules").read_text() == text
    again = figures("simulate out.rules --players bot,learned --seed 2")
    assert again["seats"][1]["win_rate"] > 0.75


def test_the_report(run, teach, text_snapshot):
    questions = [Studied("take", 3, False), Studied("burn", 3, True), Studied("bid", 1, False)]
    questions += [Studied("sell", 1, True), Studied("title", 1, False, "its answer is text")]
    lines = "take: yes", "burn:\n    result = round == 9", "burn: no"
    teach(*lines, questions=questions, habits=["`take`: they now always say yes"])
    shown = run(f"{LEARN} --games 8000").stdout
    assert f"{shown}\n{Path('out.rules').read_text()}" == text_snapshot
    *_, to_play = shown.splitlines()
    assert "Take 3?" in run("", *shlex.split(to_play)[1:]).output


def test_a_gain_is_what_is_lost_without_the_line(figures, teach):
    teach("take: yes", "burn: no")
    found = figures(f"{LEARN} --games 9000 --players 3")
    simulated = figures("simulate out.rules --players learned,bot,bot --games 20000 --seed 1")
    true, (take, burn) = simulated["seats"][0]["win_rate"], found["lines"]
    low, high = found["against_bot"]["interval"]
    assert low < true < high
    low, high = take["gain"]["interval"]
    assert low < true - 1 / 3 < high
    assert take["gain"]["clear"]
    assert (burn["gain"]["win_rate"], burn["gain"]["clear"]) == (0, False)


def test_a_line_that_is_measured_as_a_loss_is_not_kept(figures, teach):
    teach("take: yes", "burn: yes when round == 3")
    found = figures(f"{LEARN} --games 4000")
    assert [each["text"] for each in found["lines"]] == ["take: yes"]
    (dropped,) = found["dropped"]
    assert "fewer in 100 games against `bot`" in dropped["summary"]
    assert lines_in("out.rules") == 1


def test_losing_lines_that_cover_for_each_other_are_not_kept(figures, teach):
    teach("burn: yes", "burn: round > 0")
    found = figures(f"{LEARN} --games 4000")
    assert found["summary"].startswith("No line that was learned could be kept")
    assert (len(found["dropped"]), lines_in("out.rules")) == (2, 0)


def test_unfinished_games_are_told_of(run, teach):
    add_to_tiny("after take_turn when player.points == 4 and turn == 1: stuck = yes")
    text = Path("tiny.rules").read_text().replace("round > 3", "round > 3 and not stuck")
    Path("tiny.rules").write_text(f"{text}table has:\n    stuck = no\n")
    teach("take: yes")
    assert "Unfinished after 10,000 turns" in run(f"{LEARN} --games 80").stdout


def test_the_file_is_the_game_that_was_learned(run, figures, hand_over):
    add_to_tiny("""choice mood: calm, wild
settings:
    motto = "none"
    is_fast = no
    feeling = calm
costs:
    fee(player) = $1
values:
    bonus = $0
after take_turn when is_fast and feeling == wild: player.points += bonus - fee""")
    Path("bare.rules").write_text("after take_turn: player.points += player.seat\n")
    Path("deep/er").mkdir(parents=True)
    settings = [
        "fee=2k",
        "bonus=-4",
        "is_fast=ON",
        "feeling=wild",
        'motto=a "{b}" \\ “c”',
        "prize=5",
    ]
    sets = [word for each in settings for word in ("--set", each)]
    hand_over()
    run("learn tiny --with bare.rules --out deep/er/out.rules", *sets)
    how = "--games 20 --seed 1 --track motto --players"
    expected = figures(f"simulate tiny --with bare.rules {how} bot,bot", *sets)
    for again in [], sets:
        found = figures(f"simulate deep/er/out.rules {how} learned,bot", *again)
        assert found["tracked"] == expected["tracked"]
        assert [s["score"] for s in found["seats"]] == [s["score"] for s in expected["seats"]]


def test_shipped_rules_are_extended_by_name(run, hand_over):
    hand_over()
    run("learn official --with short-game --players 2 --out official.rules")
    assert 'extends "official", "short-game"\n' in Path("official.rules").read_text()


def test_a_lesson_on_top_of_a_lesson_keeps_the_older_lines(run, figures, teach):
    teach("take: yes")
    run(LEARN)
    teach("burn: no")
    found = figures("learn out.rules --out more.rules --seed 1")
    assert found["summary"].startswith("`learned` beats `bot`")
    assert found["lines"][0]["gain"]["win_rate"] == 0
    assert "as it did before" in Path("more.rules").read_text()


def test_it_replaces_its_own_file_whatever_the_line_ends(run, hand_over):
    hand_over("take: yes")
    run(LEARN)
    text = Path("out.rules").read_text()
    Path("out.rules").write_bytes(f"\ufeff{text}\n".replace("\n", "\r\n").encode())
    hand_over("take: yes", "burn: no")
    run(LEARN)
    assert lines_in("out.rules") == 2


def test_it_replaces_nothing_else_and_says_so_before_it_learns(run, hand_over):
    hand_over("take: yes")
    run(LEARN)
    text = Path("out.rules").read_text()
    Path("edited.rules").write_text(text.replace("take: yes", "take: no"))
    Path("noted.rules").write_text(f"# Mine\n{text}")
    Path("folder.rules").mkdir()
    before = {path: path.read_bytes() for path in Path().glob("*.rules") if path.is_file()}
    budgets = hand_over()
    for arguments, why in {
        "tiny.rules --out pig.rules": "`movies learn` did not write",
        "tiny.rules --out folder.rules": "`movies learn` did not write",
        "tiny.rules --out edited.rules": "has been edited",
        "tiny.rules --out noted.rules": "has been edited",
        "out.rules --out ./out.rules": "that it would extend",
        "tiny.rules --out nowhere/out.rules": "I cannot save",
    }.items():
        assert why in run(f"learn {arguments}", status=1).stderr
    assert "ends in .rules" in run("learn tiny.rules --out notes.txt", status=2).stderr
    assert "2 to 3 players" in run(f"{LEARN} --players 4", status=2).stderr
    assert not budgets
    assert {path: path.read_bytes() for path in before} == before


def test_nothing_is_lost_if_the_place_is_taken_meanwhile(run, hand_over, monkeypatch):
    hand_over("take: yes", meanwhile=lambda: Path("out.rules").write_text("mine"))
    done = run(f"{LEARN} --json", status=1)
    assert Path("out.rules").read_text() == "mine"
    assert lines_in(refuge := json.loads(done.stdout)["file"]) == 1
    assert f"kept in {refuge}" in done.stderr

    Path("out.rules").unlink()
    monkeypatch.setenv("MOVIES_DATA", "tiny.rules/saved")
    assert "strategy learned:" in run(LEARN, status=1).stderr


def test_an_obstacle_is_told_and_the_file_still_plays(run, figures, hand_over):
    hand_over(obstacle="Every game is a tie.")
    assert run(LEARN).stdout.startswith("Every game is a tie.\n")
    assert figures(LEARN)["obstacle"] == "Every game is a tie."
    run("check out.rules --strict")


def test_a_rule_that_fails_between_bots_is_reported_first(run, teach):
    add_to_tiny("after take_turn: player.points += 1 / (player.points - 12)")
    budgets = teach()
    told = run(LEARN, status=1).stderr
    assert (budgets, os.path.exists("out.rules")) == ([], False)
    *_, to_watch = told.splitlines()
    assert told.splitlines()[0] in run("", *shlex.split(to_watch)[1:], status=1).stderr


@pytest.mark.parametrize(
    ("rule", "line", "reason"),
    [
        ("", "burn: nonsense", "`nonsense`"),
        ("", "burn: 1 / (player.points - 12) > 5", "divides by zero"),
        # Only a rival that burns, as `random` does, can have so few.
        ("", "burn: 1 / min(p.points for p in players) > 5 when round > 1", "divides by zero"),
        (TRAP, "jump: yes", "divides by zero. (tiny.rules:20)"),
    ],
)
def test_a_line_that_leads_to_an_error_is_dropped(figures, teach, rule, line, reason):
    add_to_tiny(rule)
    teach("take: yes", line, "take: no")
    found = figures(LEARN)
    assert [each["text"] for each in found["lines"]] == ["take: yes", "take: no"]
    assert [each["text"] for each in found["dropped"]] == [line]
    assert reason in found["dropped"][0]["summary"]
    assert lines_in("out.rules") == 2


def test_no_line_is_blamed_for_a_rule_that_only_random_breaks(figures, teach):
    add_to_tiny(TRAP)
    teach("take: yes")
    assert figures(LEARN)["dropped"] == []


def test_ctrl_c_while_measuring_keeps_the_lesson(run, hand_over, monkeypatch):
    hand_over("take: yes")
    monkeypatch.setattr(tutor.Tutor, "measure", lambda *_: signal.default_int_handler(2, None))
    assert "has not been measured" in run(LEARN, status=130).stdout
    assert lines_in("out.rules") == 1

    hand_over(is_interrupted=True)
    assert "left as it was" in run(LEARN, status=130).stderr
    assert lines_in("out.rules") == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_a_terminal_shows_progress_and_ctrl_c_writes_the_best_so_far(run):
    import pexpect

    def heed_ctrl_c():  # a suite run in the background has it ignored, and passes that on
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = ["-m", "moviesdsl", *LEARN.split(), "--games", "1000000000", "--jobs", "1"]
    with pexpect.spawn(sys.executable, words, encoding="utf-8", preexec_fn=heed_ctrl_c) as terminal:
        terminal.expect(r"\] Learning, ")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
    assert "Stopped after" in terminal.before
    assert "Wrote out.rules" in terminal.before
    run("simulate out.rules --players learned,bot --games 5")


def test_learners_whose_games_never_end_are_owned_up_to(figures, teach):
    Path("tiny.rules").write_text("""game "Standoff"
players 2
phase play:
    if ask player shoot "Shoot?":
        if roll d6 <= 2: player wins
        left_of(player) wins
""")
    teach("shoot: no")
    found = figures(f"{LEARN} --games 1000 --jobs 1")
    assert found["among_learners"] == {"games": 40, "unfinished": 40}
    assert found["summary"].endswith("stalls: none of 40 games had ended after 10,000 turns.")
