"""`movies review`, on tiny games whose chances are known exactly, and on a small budget."""

import json
from textwrap import dedent

import pytest
from helpers import ROOT
from typer.testing import CliRunner

import moviesdsl
from moviesdsl.cli.main import app
from moviesdsl.common.json_form import as_json
from moviesdsl.engine import programs
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.review import reviewer
from moviesdsl.experiments.review.rollouts import RolloutPool
from moviesdsl.play.logs.journal import read_saved

pytestmark = pytest.mark.slow
# Ann, then Bo, throws one die, and may give up 3 points for nothing. Colours do not matter.
DUEL = """
    game "Duel"
    players 1 to 2
    choice paint: red, green, blue
    player has:
        points = 0
    phase play while turn <= 2:
        let liked = ask player colour_liked one of paint "Which colour?"
        if ask player give_up "Give up 3 points?":
            player.points -= 3
        let face = roll d6
        say "{player} throws {face}."
        player.points += face
    scoring:
        points: player.points
    strategy bot:
        give_up: no
"""
ALL_ADVISED = f"{DUEL}        colour_liked: red\n"
# A right guess wins, and a wrong one loses. Whoever does not guess wins 2 times in 3.
GUESS = """
    game "Guess"
    players 2
    die d2: 1, 2
    die d3: 1, 2, 3
    settings:
        peeks = no
    table has:
        secret coin = 0
    player has:
        points = 0
    rule setup:
        coin = roll d2
        if peeks:
            reveal coin to current
    phase play while turn <= 2:
        if turn == 1:
            let guess = ask player guess one of 0 to 2 "Which side, or 0?"
            let is_right = roll d3 > 1 if guess == 0 else guess == coin
            player.points = 1 if is_right else -1
        else if ask player shake_hands "Shake hands?":
            say "They shake hands."
    scoring:
        points: player.points
"""


@pytest.fixture(autouse=True)
def small_budget(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reviewer, "BUDGET", {"native": 400_000, "python": 100_000})
    monkeypatch.setattr(reviewer, "_FEWEST_GAMES", {"native": 300, "python": 300})


@pytest.fixture
def logged(tmp_path):
    """Plays by these answers and throws, and gives the log's path."""

    def play(rules, typed, *options, players="Ann,Bo"):
        (tmp_path / "game.rules").write_text(dedent(rules), encoding="utf-8")
        arguments = ["game.rules", "--players", players, "--log", "game.json", "--seed", "1"]
        done = CliRunner().invoke(app, ["play", *arguments, *options], typed.replace(" ", "\n"))
        assert done.exit_code == 0, done.output
        return tmp_path / "game.json"

    return play


@pytest.fixture
def duel(logged):
    """Ann gives up 3 points and throws 6. Bo throws 5."""
    return logged(DUEL, "red yes 6 blue no 5 ", "--dice", "ask")


def reviewed(path, seed=0, jobs=1):
    return as_json(reviewer.review(read_saved(path), seed, jobs, Observer()))


def run(*arguments):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], catch_exceptions=False)


def is_near(figure, exact):
    """Within twice its margin, since one honest interval in twenty misses."""
    low, high = figure["interval"]
    return abs(figure["mean"] - exact) <= high - low < 0.3


@pytest.mark.parametrize("reason", ["", "not installed"])
def test_chances_swings_and_a_planted_blunder_are_as_worked_out_by_hand(duel, reason, monkeypatch):
    monkeypatch.setattr(programs, "why_not_native", lambda: reason)
    found = reviewed(duel)
    assert found["method"]["engine"] == ("python" if reason else "native")
    start, middle, end = (point["seats"][0] for point in found["chances"])
    assert is_near(start, 1 / 2) and is_near(middle, 2.5 / 6) and end["interval"] == [0, 0]

    ann, bo = found["players"]
    (blunder,) = ann["mistakes"]
    assert (blunder["turn"], blunder["question"]) == (1, "give_up")
    assert (blunder["answer"], blunder["better"]) == ("yes", "no")
    assert is_near(blunder["cost"], 1 / 2 - 4.5 / 36)
    assert (bo["screened"], bo["mistakes"]) == (2, [])

    bos, anns = found["swings"]["clear"]
    for swing, turn, exact in ((bos, 2, -2.5 / 6), (anns, 1, 2.5 / 6 - 4.5 / 36)):
        assert swing["turn"] == turn
        assert is_near(swing["change"], exact if swing["player"] == "Ann" else -exact)


def test_a_blunder_is_found_among_the_sound_moves_of_a_whole_game(tmp_path):
    game = moviesdsl.load(ROOT / "examples/tic-tac-toe.rules").new_game(["X", "O"])
    for space in ["A1", "B1", "A2", "B2", "C3", "B3"]:  # A3 would have won
        game.answer(space)
    game.save(tmp_path / "game.json")
    worst = reviewed(tmp_path / "game.json")["players"][0]["mistakes"][0]
    assert (worst["turn"], worst["answer"], worst["better"]) == (5, "C3", "A3")
    assert worst["better_chance"] == 1


def test_choices_that_only_stir_the_dice_are_seldom_called_mistakes(logged, monkeypatch):
    """Among 80 answers that are all as good, some look far better by luck."""
    rules = """
        game "Noise"
        players 2
        player has:
            points = 0
        phase play while turn <= 10:
            for each in 1 to (ask player wasted one of 1 to 9 "How many throws first?"):
                let unused = roll d6
            player.points += roll d6
        scoring:
            points: player.points
    """
    log = logged(rules, "5 " * 10)
    runs = [reviewed(log, seed)["players"] for seed in range(6)]
    assert sum(player["retested"] for players in runs for player in players) > 30
    assert sum(any(player["mistakes"] for player in players) for players in runs) <= 1


def guessed(logged, coin, *options, typed="1 yes "):
    return reviewed(logged(GUESS, f"{coin} {typed}", "--dice", "ask", *options))


def test_a_secret_that_a_seat_had_not_seen_changes_nothing_in_its_verdict(logged):
    lucky, unlucky = guessed(logged, 1), guessed(logged, 2)
    assert (lucky["winners"], unlucky["winners"]) == (["Ann"], ["Bo"])
    assert lucky["players"][0] == unlucky["players"][0]
    assert lucky["chances"][0] == unlucky["chances"][0]
    assert lucky["players"][0]["screened"] == 1


def test_a_secret_that_a_seat_had_seen_counts_against_it(logged):
    lucky, unlucky = (guessed(logged, coin, "--set", "peeks=yes") for coin in (1, 2))
    assert lucky["players"][0]["mistakes"] == []
    (mistake,) = unlucky["players"][0]["mistakes"]
    assert (mistake["better"], mistake["cost"]["mean"]) == ("2", 1)


def test_while_a_game_is_on_no_verdict_tells_of_a_secret(logged):
    ann = guessed(logged, 2, "--set", "peeks=yes", typed="1 ")["players"][0]
    assert (ann["withheld"], ann["mistakes"]) == (1, [])
    assert "to keep its secrets: 1 decision." in run("game.json").stdout


def test_cards_that_a_seat_had_not_seen_change_nothing_in_its_verdict(logged):
    rules = """
        game "High card"
        players 2
        deck pack of card:
            | rank |
            | 1    |
            | 2    |
            | 3    |
            | 4    |
            | 5    |
            shown as "{rank}"
        player has:
            secret held: card = none
            points = 0
        rule setup:
            for player in players:
                player.held = draw pack
        phase play while turn <= 1:
            if ask player bet "Bet?":
                player.points = player.held.rank - left_of(player).held.rank
        scoring:
            points: player.points
    """
    lucky, unlucky = (reviewed(logged(rules, f"2 {bos} yes ", "--dice", "ask")) for bos in (1, 5))
    assert (lucky["winners"], unlucky["winners"]) == (["Ann"], ["Bo"])
    assert lucky["players"] == unlucky["players"]
    assert is_near(lucky["players"][0]["mistakes"][0]["cost"], 1 / 2 - 1 / 4)


def test_the_figures_are_the_same_on_any_number_of_cores_and_the_chances_come_alone(duel):
    log = read_saved(duel)
    found = reviewed(duel)
    assert found == reviewed(duel, jobs=3) != reviewed(duel, seed=1)
    assert as_json(reviewer.chances_by_turn(log, log.rules())[0]) == found["chances"]


def test_the_report(duel, text_snapshot):
    assert run(duel).stdout == text_snapshot


def test_json_and_a_plot(duel, tmp_path):
    pytest.importorskip("matplotlib")
    assert json.loads(run(duel, "--json", "--plot", "chart.svg").stdout) == reviewed(duel)
    drawn = (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert all(words in drawn for words in ("Ann", "Big throw", "Costly decision"))


@pytest.mark.parametrize(
    ("rules", "typed", "opening"),
    [
        (GUESS, "", "The bots have no strategy for `guess` and `shake_hands`, so they played on"),
        (
            DUEL.replace("give_up: no", "colour_liked: red\n        give_up: no when turn == 1"),
            "red no ",
            "The bots' strategy leaves out some answers to `give_up`, so they played on",
        ),
    ],
)
def test_guesses_that_are_still_to_come_are_told_of_first(logged, rules, typed, opening):
    log = logged(rules, typed)
    assert run(log, "--html", "page.html").stdout.startswith(opening)
    assert next(iter(reviewed(log).values())).startswith(opening)
    findings = log.with_name("page.html").read_text().partition('class="findings">')[2]
    assert findings.startswith(f'<p class="warning">{opening[:12]}')


def test_bots_with_a_whole_strategy_need_no_caveat(logged):
    assert reviewed(logged(ALL_ADVISED, "red no "))["caveat"] is None


def test_bots_that_always_play_one_game_give_no_intervals(logged):
    log = logged(ALL_ADVISED.replace("roll d6", "turn"), "red no red yes ")
    shown = run(log, "--html", "page.html", "--plot", "chart.svg").stdout
    assert shown.startswith("The bots play this game the same way every time")
    assert "It cost 100 points: 0% to win, not 100%." in shown
    assert '"interval": [' not in json.dumps(reviewed(log))
    assert "95%" not in shown + log.with_name("chart.svg").read_text()


def test_only_people_are_judged_if_any_played(logged):
    found = reviewed(logged(DUEL, "red no ", players="Ann=bot,Bo"))
    assert [player["name"] for player in found["players"]] == ["Bo"]


def test_a_lone_player(logged):
    assert run(logged(DUEL, "red no red no ", players="Ann")).stdout.startswith("Ann played alone.")


def test_a_player_who_is_out_is_shown_as_out(logged):
    rules = """
        game "Last one in"
        players 3
        phase play:
            player.out = roll d6 > 3
        ends when count(players) == 1
    """
    shown = run(logged(rules, "6 1 6 ", "--dice", "ask", players="Ann,Bo,Cy")).stdout
    assert next(line for line in shown.splitlines() if "Ann  " in line).split()[-2:] == ["out"] * 2


def test_chances_from_games_that_were_stopped_early_are_called_rough(logged):
    endless = DUEL.replace(" while turn <= 2", " while turn <= 100000")
    headline = run(logged(endless, "red no ")).stdout.splitlines()[1]
    assert headline.startswith("The game is unfinished after 1 turn")
    assert "These chances are rough: they look only" in headline


def test_rules_that_fail_in_every_game_played_on_give_no_chances(logged):
    failing = DUEL.replace("points += face", "points += face / (2 - turn)")
    shown = run(logged(failing, "red no ")).stdout
    assert "No chances could be worked out" in shown and "%" not in shown.partition("\n")[0]


def test_without_wasmtime_a_note_says_so(duel, monkeypatch):
    for module in (programs, reviewer):
        monkeypatch.setattr(module, "why_not_native", lambda: "not installed")
    done = run(duel)
    assert "far fewer games: wasmtime cannot be loaded (not installed)." in done.stderr
    assert done.stdout.splitlines()[1].startswith("Bo won after 2 turns")


def test_ctrl_c(duel, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(RolloutPool, "play", interrupted)
    done = run(duel, "--json")
    assert (done.exit_code, done.stdout) == (130, "")
    assert "Stopped before the review was done." in done.stderr


@pytest.mark.parametrize(
    ("typed", "status", "message"),
    [
        ("gone.json", 1, "There is no file gone.json."),
        ("game.rules", 1, "This is not a log"),
        ("edited.json", 1, "Ann could not have answered that."),
        ("game.json --plot chart.txt", 2, "ends in .png, .svg or .pdf"),
    ],
)
def test_bad_input(duel, typed, status, message):
    duel.with_name("edited.json").write_text(duel.read_text().replace('"red"', '"pink"'))
    done = run(*typed.split())
    assert (done.exit_code, done.stdout) == (status, "")
    assert message in done.stderr
