"""`movies audit` finds what was planted in tiny games."""

import json
import shlex
from pathlib import Path

import pytest

from moviesdsl.engine import programs
from moviesdsl.engine.loader import load
from moviesdsl.experiments.audit import restricted
from moviesdsl.experiments.audit.auditor import Auditor
from moviesdsl.experiments.audit.loopholes import Confirming
from moviesdsl.players.learning.lesson import LearnedLine
from moviesdsl.players.seats import read_seats

pytestmark = pytest.mark.slow
AUDIT = "audit planted.rules --seed 1 --jobs 1 --players 2"
FAIR = """game "Fair"
players 1 to 4
player has:
    cash = $0
    shown = 0
rule take_turn(player):
    player.cash += $10 * roll d6
    if ask player wave "Wave?": player.shown = 0
phase play:
    take_turn(current)
ends when round > 4
scoring:
    cash: player.cash
"""
NO_CHOICE = FAIR.replace('ask player wave "Wave?"', "round > 1")
BOOTHS = """after take_turn:
    if ask player tip "Take $3?": player.cash += $3
    if ask player poster "Pay $8 for a poster that brings in $3?": player.cash -= $5
    if ask player file "File a tax return?":
        player.cash += $8 if round <= 2 else -$8
    if round > 9 and ask player encore "Encore?": player.cash += $1
"""
REFUND = """after take_turn:
    while ask player refund "Return a $5 ticket for $6?":
        player.cash += $1
"""
RACE = """game "Race"
players 2
player has:
    points = 0
rule take_turn(player):
    if ask player advance "Move on?": player.points += roll d6
phase play:
    take_turn(current)
ends when any(p.points >= 10 for p in players)
scoring:
    points: player.points
strategy bot:
    advance: yes
"""
# Either piece alone is a waste, and the two together always win.
KIT = """after take_turn:
    let rod = ask player rod "Buy a rod?"
    let bait = ask player bait "Buy bait?"
    player.cash += $900 if rod and bait else -$30 if rod or bait else $0
strategy bot:
    wave: no
    rod: no
    bait: no
"""
# Half of the games never end, whatever is answered. Whoever takes the purse wins the rest.
HALF_END = """game "Half"
players 2
table has:
    stuck = no
player has:
    points = 0
rule setup:
    stuck = roll d6 > 3
phase play:
    player.points += roll d6
    if turn <= 2 and ask player purse "Take it?": player.points += 100
ends when turn > 4 and not stuck
scoring:
    points: player.points
strategy bot:
    purse: no
"""


@pytest.fixture
def plant(run):
    """A variant of a game of pure luck, or a whole game."""
    Path("fair.rules").write_text(FAIR)

    def plant(text):
        heading = 'variant "Planted"\nextends "fair.rules"\n' * (not text.startswith("game"))
        Path("planted.rules").write_text(heading + text)

    return plant


@pytest.fixture
def audits(monkeypatch):
    """The figures of so many audits, each from another seed. The rules are compiled once."""
    policy_vm, compiled = programs.policy_vm, []

    def compile_once(*arguments):
        compiled[:] = compiled or [policy_vm(*arguments)]
        return compiled[0]

    def audits(count, games):
        rules = load("planted.rules")
        for seed in range(count):
            auditor = Auditor(rules, read_seats("2", rules.ruleset), seed, games, 1)
            auditor.run(100, lambda _: None)
            yield auditor.found

    monkeypatch.setattr(programs, "policy_vm", compile_once)
    return audits


def verdicts(audit):
    return {choice["question"]: choice["verdict"] for choice in audit["choices"]}


def test_each_verdict_with_the_variants_own_first(plant, figures):
    plant(BOOTHS)
    audit = figures(f"{AUDIT} --games 1000")
    assert list(verdicts(audit).items()) == [
        ("tip", "always"),
        ("poster", "never"),
        ("file", "depends"),
        ("encore", "unasked"),
        ("wave", "unclear"),
    ]
    assert audit["summary"] == (
        "No loophole was found by changing the answers to one question at a time. "
        "`tip` did best when taken; `poster` did best when turned down; "
        "`file` is a real choice; `encore` never came up."
    )
    assert "round" in audit["choices"][2]["best"]["lines"][0]["text"]
    assert audit["skill"]["interval"][0] > 0.2


def test_answers_that_pay_only_together_are_not_ruled_out(plant, run):
    plant(KIT)
    shown = run(f"{AUDIT} --games 100").stdout
    assert shown.startswith("No loophole was found by changing the answers to one question at a")
    assert "`rod` and `bait` did best when turned down" in shown
    assert "Those that pay only together can be missed" in shown
    assert "No player that was tried showed clear skill" in shown
    assert "never" not in shown and "at most" not in shown


def test_a_strategy_of_the_rules_that_wins_is_not_contradicted(plant, figures):
    plant(KIT + "strategy angler:\n    rod: yes\n    bait: yes\nstrategy idler:\n    rod: no\n")
    audit = figures(f"{AUDIT} --games 100")
    assert [(it["verdict"], it["disputed_by"]) for it in audit["choices"]] == [
        ("depends", "angler"),
        ("depends", "angler"),
        ("unclear", None),
    ]
    assert [it["beats_table"] for it in audit["strategies"]] == [True, False]
    assert "The rules' own `angler` wins 100.0%" in audit["summary"]
    assert audit["skill"]["best"] == "angler" and audit["skill"]["share"] > 0.7


def test_unfinished_games_are_left_out_of_every_win_rate(plant, figures):
    plant(HALF_END)
    audit = figures(f"{AUDIT} --games 200 --max-turns 30")
    (choice,), (loophole,) = audit["choices"], audit["loopholes"]
    rung = next(it for it in audit["skill"]["ladder"] if it["against"] == "bot")
    for rate in (choice["best"], loophole, rung):
        assert rate["win_rate"] == 1 and 0.5 < rate["unfinished"] / rate["games"] < 2
    assert "not ended after 30 turns would be left out" in audit["method"][1]


def test_a_small_budget_still_looks_at_every_choice(plant, figures):
    plant(BOOTHS)
    choices = figures(f"{AUDIT} --games 1")["choices"]
    assert [it["question"] for it in choices if not it["restrictions"]] == ["encore"]


def test_a_way_out_is_judged_apart_from_the_other_answers(plant, figures):
    plant('after take_turn:\n    let bid = ask player bid number from 1 to 2 or "fold" "?"\n')
    choices = figures(f"{AUDIT} --games 1")["choices"]
    answers = {way["answer"] for it in choices for way in it["restrictions"]}
    assert {"always say 'fold'", "answer at random without 'fold'"} <= answers


def test_free_money_is_a_loophole_that_can_be_watched(plant, figures, run):
    plant(REFUND)
    audit = figures(f"{AUDIT} --games 100")
    (found,) = audit["loopholes"]
    assert audit["summary"].startswith("There is a loophole in `refund`.")
    assert found["questions"] == ["refund"] and found["interval"][0] > 0.85
    game = json.loads(run("", *shlex.split(found["command"])[1:], "--json").stdout)
    assert (game["seed"], game["winners"]) == (found["seed"], ["Player1"])


def test_free_money_is_found_whatever_the_seed(plant, audits):
    plant(REFUND + "strategy bot:\n    refund: no\n")
    assert [len(audit.loopholes) for audit in audits(2, games=100)] == [1, 1]


def test_the_report(plant, run, text_snapshot, tmp_path):
    plant(REFUND + "strategy bot:\n    refund: no\n")
    shown = run(f"{AUDIT} --games 100 --track round").stdout
    assert shown.replace(str(tmp_path), "") == text_snapshot


def test_a_loophole_among_adapted_bots_can_be_watched(plant, figures, run, hand_over):
    plant(REFUND)
    hand_over("refund: no")
    audit = figures(f"{AUDIT} --games 100 --adapt")
    assert audit["players"] == ["learned", "learned"]
    words = shlex.split(audit["loopholes"][0]["command"])[1:]
    assert json.loads(run("", *words, "--json").stdout)["winners"] == ["Player1"]


def test_a_line_that_wins_only_a_little_more_is_not_confirmed(plant):
    plant(BOOTHS)
    rules = load("planted.rules")
    confirming = Confirming(rules, read_seats("2", rules.ruleset), 1, 1, 0.5)
    assert confirming.confirmed([LearnedLine("tip", "tip: yes", "Always say yes.")], 1) is None


def test_outplaying_a_guess_is_no_loophole(figures):
    audit = figures("audit pig.rules --seed 1 --jobs 1 --players 2 --games 200")
    assert verdicts(audit) == {"roll_again": "depends"}
    assert not audit["loopholes"] and audit["bot_weaknesses"][0]["against_guesses"]


def test_a_choice_that_only_shifts_the_dice_is_unclear(plant, audits):
    plant('before take_turn:\n    if ask player fidget "Roll?": player.shown = roll d6\n')
    Path("fair.rules").write_text(NO_CHOICE)
    unclear = 0
    for audit in audits(20, games=100):
        (fidget,) = audit.choices
        assert max(way.loss.games_changed for way in fidget.restrictions) > 15
        assert not audit.loopholes
        unclear += fidget.verdict == "unclear"
    assert unclear >= 19


def test_stalls(plant, figures):
    plant(RACE)
    stalls = figures(f"{AUDIT} --games 100")["stalls"]
    assert [(it["question"], it["answer"], it["rate"]) for it in stalls["habits"]] == [
        ("advance", "always say no", 1)
    ]
    assert stalls["unfinished"] == 0
    plant(RACE.replace("advance: yes", "advance: round < 3"))
    audit = figures(f"{AUDIT} --games 100 --max-turns 50")
    assert audit["summary"].endswith(f"{audit['stalls']['unfinished']} of 100 games stalled.")
    watched = figures(f"play planted.rules --max-turns 50 --seed {audit['stalls']['seed']}")
    assert watched["status"] == "unfinished"


@pytest.mark.parametrize(
    ("text", "more", "why"),
    [
        (NO_CHOICE, "", "never ask anyone to choose"),
        (FAIR, "--players 1", "with one player"),
        (RACE.replace(">= 10", "< 0"), "--max-turns 20", "no game ended within 20 turns"),
        (RACE.replace("points: player.points", "points: 1"), "", "every game was a tie"),
    ],
)
def test_rules_that_cannot_be_judged(plant, run, text, more, why):
    plant(text)
    first, *rest = run(f"{AUDIT} --games 50 {more}").stdout.splitlines()
    assert first.startswith("No choice could be judged: ") and why in first
    assert not any("`wave`" in line or "skill" in line for line in rest)


@pytest.mark.parametrize(("calls", "judged"), [(0, []), (1, ["tip"])])
def test_ctrl_c_keeps_what_was_judged(plant, run, monkeypatch, calls, judged):
    plant(BOOTHS)
    play, left = restricted.Restrictions.play, [calls]

    def stopping(self, *arguments):
        if self.topic.name != "wave":
            if not left[0]:
                raise KeyboardInterrupt
            left[0] -= 1
            play(self, *arguments)

    monkeypatch.setattr(restricted.Restrictions, "play", stopping)
    audit = json.loads(run(f"{AUDIT} --games 50 --json", status=130).stdout)
    assert audit["interrupted"] and audit["summary"].startswith("It was stopped before")
    assert [it["question"] for it in audit["choices"] if it["best"]] == judged


def test_an_overwhelming_answer_opens_the_report(plant, run):
    plant("""game "Guess"
players 2
phase play:
    if (ask player take number from 1 to 200 "How many?") == 150: player wins
    left_of(player) wins
""")
    shown = run(f"{AUDIT} --games 1000").stdout
    assert shown.startswith("One way of answering `take` wins 99.")
    assert "was not tried against a better player: always answer 150." in shown.splitlines()[0]
    assert "No loophole" not in shown and "might stop" not in shown
