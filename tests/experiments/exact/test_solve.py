"""`movies solve`, on games whose answers are published or can be worked out by hand."""

import json
import re
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from helpers import ROOT

from moviesdsl.cli.reporting import Terminal
from moviesdsl.engine.core.graph import UNBOUNDED
from moviesdsl.engine.machine.pruning import Pruner
from moviesdsl.players.solving import solver

GAMES, EXAMPLES = ROOT / "tests/players/solving/games", ROOT / "examples"
POINTS = "player has:\n    points = 0\nscoring:\n    points: player.points\n"
NIM = """players 2 to 3
settings:
    heap = 5
    most = 3
table has:
    left = heap
phase taking:
    left -= ask player take number from 1 to min(most, left) "How many?"
    if left == 0: player wins
"""
HANDS = """players 2
choice hand: rock, paper, scissors
settings:
    rock_pays = 1
values:
    beaten = {rock: scissors, paper: rock, scissors: paper}
phase showing once:
    let shown = ask all players sign one of hand "Which?"
    for player in players:
        if beaten[shown[player]] == shown[left_of(player)]:
            player.points += rock_pays if shown[player] == rock else 1
"""


def game(text, name="game"):
    Path(f"{name}.rules").write_text(f'game "{name.title()}"\n{text}')
    return f"{name}.rules"


@pytest.fixture
def solved(figures):
    return lambda text, *more: figures(f"solve {game(text)}", *more)


@pytest.fixture
def told(run):
    def told(text, *more, status=0):
        return " ".join(run(f"solve {game(text)}", *more, status=status).output.split())

    return told


def rates(found):
    return [seat["win_rate"] for seat in found["seats"]]


def lead(found):
    return found["seats"][0]["score"] - found["seats"][1]["score"]


def first_moves(found, key):
    (opening,) = found["openings"]
    return {move["answer"]: move[key] for move in opening["moves"]}


# ---- Published answers


def test_tic_tac_toe_is_a_draw_from_any_first_move(figures):
    found = figures("solve", str(EXAMPLES / "tic-tac-toe.rules"))
    assert (found["exact"], found["exploitability"], rates(found)) == (True, None, [0.5, 0.5])
    assert [*first_moves(found, "cost").values()] == [0] * 9


@pytest.mark.parametrize(("pits", "wanted"), [(3, 2), pytest.param(4, 6, marks=pytest.mark.slow)])
def test_kalah(figures, pits, wanted):
    found = figures(f"solve --for score --set pits={pits}", str(GAMES / "kalah.rules"))
    assert found["exact"] and lead(found) == wanted


@pytest.mark.slow
def test_pig(figures):
    assert rates(figures("solve pig.rules"))[0] == pytest.approx(0.5306, abs=5e-5)


@pytest.mark.parametrize(
    ("path", "wanted"), [(EXAMPLES / "kuhn-poker.rules", -1 / 18), (GAMES / "leduc.rules", -0.0856)]
)
def test_poker(figures, path, wanted):
    found = figures("solve --for score", str(path))
    assert not found["exact"] and 0 <= found["exploitability"] < 0.001
    assert found["seats"][0]["score"] == pytest.approx(wanted, abs=2e-4)


# ---- Kinds of game


def test_nim_is_won_by_leaving_a_multiple_of_four(solved):
    assert first_moves(solved(NIM), "cost") == {"1": 0, "2": 1, "3": 1}
    assert rates(solved(NIM, "--set", "heap=8")) == [0, 1]


def test_sealed_answers_are_mixed(solved):
    """With a rock's win worth 2, the mix that no answer gains on is 1, 2 and 1 in 4."""
    found = solved(POINTS + HANDS, "--for", "score", "--set", "rock_pays=2")
    wanted = {"rock": 0.25, "paper": 0.5, "scissors": 0.25}
    assert first_moves(found, "share") == pytest.approx(wanted, abs=0.005)


GUESS = """players {}
table has:
    secret hidden = roll d4
phase guessing once:
    {}
    if (ask seats[1] guess number from 1 to 4 "Which?") == hidden: seats[1].points += 4
"""


@pytest.mark.parametrize(
    ("clue", "score"),
    [
        ('say "No clue."', 1),
        ('say "It is {"high" if hidden > 2 else "low"}."', 2),
        ("reveal hidden", 4),
        ('say "It is {hidden}." to seats[1]', 4),
    ],
)
def test_a_lone_player_uses_what_it_is_told_and_no_more(solved, clue, score):
    found = solved(POINTS + GUESS.format(1, clue))
    assert found["for"] == "score" and found["seats"][0]["score"] == pytest.approx(score, abs=1e-3)


def test_what_only_the_other_side_is_told_is_no_help(solved):
    found = solved(POINTS + GUESS.format(2, "reveal hidden to seats[2]"), "--for", "score")
    assert lead(found) == pytest.approx(1, abs=1e-3)


def test_a_lone_player_stops_when_it_pays(solved):
    """With three throws, a die is worth 14/3."""
    found = solved(f"""players 1
{POINTS}phase throwing while round <= 3:
    player.points = roll d6
    say "You throw {{player.points}}."
    if round < 3 and ask player keep "Keep it?": player wins
""")
    assert found["exact"] and found["seats"][0]["score"] == pytest.approx(14 / 3)


def test_a_score_that_is_not_a_sum_of_gains(solved):
    """The square of two throws, the second one optional: it always pays to throw."""
    found = solved("""players 1
player has:
    total = 0
phase throwing while round <= 2:
    if round == 1 or ask player again "Again?": player.total += roll d2
scoring:
    square: player.total * player.total
""")
    assert found["seats"][0]["score"] == (4 + 9 + 9 + 16) / 4


def test_a_loop_of_chance_is_summed_to_its_limit(solved):
    found = solved("players 2\nphase throwing:\n    if roll d6 == 6: player wins\n")
    assert found["exact"] and rates(found) == pytest.approx([6 / 11, 5 / 11], abs=1e-10)


def test_partners_are_one_side(solved):
    found = solved(NIM.replace("2 to 3", "4\nteams 2"), "--set", "heap=4")
    assert rates(found)[0] == rates(found)[2] == 0 < rates(found)[1] == rates(found)[3]


def test_the_house_follows_its_strategy(solved):
    """It always takes one, so even a heap of 8 can be won."""
    house = 'players 1\nhouse seat bank "Bank" plays bot\nstrategy bot:\n    take: 1'
    assert rates(solved(NIM.replace("players 2 to 3", house), "--set", "heap=8")) == [1, 0]


BOX = """players 1
table has:
    up = 1 to 9
values:
    can(total):
        let sums = [0]
        for tile in up: sums = distinct(sums + [it + tile for it in sums])
        result = total in sums
question shut(player, total):
    prompt "You threw {{total}}. Shut which?"
    answer several of up
    require sum(answer) == total else "They must add up to {{total}}."
phase throwing:
    let total = roll 2 d6
    if not can(total): player wins
    {}
scoring:
    left: -sum(up)
"""


@pytest.mark.parametrize(
    "shutting", ["up -= ask player shut(total)", "for tile in ask player shut(total): up -= tile"]
)
def test_shut_the_box_has_few_answers_however_it_is_written(solved, shutting):
    assert solved(BOX.format(shutting))["seats"][0]["score"] == pytest.approx(-11.1575, abs=5e-5)


def test_kayles_has_one_move_for_a_pair_in_either_order(solved):
    found = solved("""players 2
table has:
    pins = 1 to 10
question bowl(player):
    prompt "Which pins?"
    answer several of pins
    require count(answer) == 1 or (count(answer) == 2 and abs(answer[1] - answer[2]) == 1) else "!"
phase bowling:
    pins -= ask player bowl
    if count(pins) == 0: player wins
""")
    costs = first_moves(found, "cost")
    assert len(costs) == 19 and costs["5 6"] == 0 and rates(found) == [1, 0]


def test_a_race_that_counts_its_goes(solved):
    """A 6 takes six throws on average, and a 1 on the d4 four. The first go is counted too."""
    found = solved(f"""players 1
{POINTS}phase throwing:
    player.points -= 1
    if (roll d4 == 1 if ask player small "The small die?" else roll d6 == 6): player wins
""")
    assert found["exact"] and first_moves(found, "value") == pytest.approx(
        {"yes": -4, "no": -13 / 3}
    )


def test_a_shuffled_pile_that_is_drawn_face_up_hides_nothing(solved):
    text = """players 2
deck pack of card for rank in 1 to 3, copies in [2]{0}
deck used of card{0}
rule setup:
    shuffle pack
phase flipping:
    if count(pack) < 2: shuffle used into pack
    let cards = [draw pack for n in 1 to (2 if ask player both "Two?" else 1)]
    say "{{cards}}"
    player.points += sum(it.rank for it in cards) mod 4
    put cards on used
wins when player.points >= 9
"""
    pile, deck = (solved(POINTS + text.format(it)) for it in (" in order", ""))
    assert pile["exact"] and rates(pile) == pytest.approx(rates(deck))
    assert pile["positions"] / 3 < deck["positions"] < 3 * pile["positions"]


PAIRS = """players 2
deck pack of card for picture in 1 to 2, copies in [2]
grid board: 2 by 2
space has:
    secret card = draw pack
    gone = no
values:
    left = [space for space in board if not space.gone]
phase turning while count(left) > 0:
    let one = ask player first_card one of left "Which first?"
    {}
    let other = ask player second_card one of left - one "And which?"
    reveal other.card
    if one.card.picture == other.card.picture:
        one.gone = yes
        other.gone = yes
        player.points += 1
        next_player = player
"""


def test_a_card_that_no_one_has_seen_is_chance(solved, run):
    """The first two match one time in three, and whoever makes one pair makes both."""
    found = solved(POINTS + PAIRS.format("reveal one.card"))
    assert found["exact"] and rates(found) == pytest.approx([1 / 3, 2 / 3])
    for seed in range(6):
        said = run(f"play game.rules --players best,best --seed {seed} --json").stdout
        assert json.loads(said)["turns"] <= 3


@pytest.mark.parametrize("peek", ["reveal one.card to player", 'say "{one.card.picture}"'])
def test_a_card_that_is_read_or_shown_to_one_is_a_secret(solved, peek):
    assert (
        solved(POINTS + PAIRS.format(peek) + "ends when turn > 2\n")["exploitability"] is not None
    )


def test_a_review_does_not_blame_a_blind_guess(solved, run, figures):
    solved(POINTS + PAIRS.format("reveal one.card"))
    for seed in range(3):
        run(f"play game.rules --players best,best --seed {seed} --log {seed}.json")
        review = figures(f"review {seed}.json")
        assert review["method"]["solved"] and not any(it["mistakes"] for it in review["players"])


def test_the_rest_of_the_first_turn_is_told(told):
    said = told("""players 2
table has:
    heaps = {"a": 1, "b": 3}
phase taking:
    let heap = ask player heap one of [it for it in heaps if heaps[it] > 0] "Which heap?"
    heaps[heap] -= ask player take number from 1 to heaps[heap] "How many?"
    if sum(heaps) == 0: player wins
""")
    assert 'best first answer is b. After b: to "How many?", 2.' in said


DUEL = """players 2
phase duel:
    if ask player shoot "Shoot?":
        if roll d6 <= {}: player wins
        else: left_of(player) wins
"""


def test_play_that_no_one_dares_to_end_is_reported(solved, told):
    found = solved(DUEL.format(2))
    assert (found["endless"], rates(found)) == (1, [0.5, 0.5])
    assert "the game goes on for ever" in told(DUEL.format(2))
    assert rates(solved(DUEL.format(4))) == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize(("move", "endless"), [("left = 1 - left", 1), ("left += 1", 0)])
def test_turns_with_nothing_to_choose(solved, move, endless):
    found = solved(f"""players 2
table has:
    left = 0
phase moving:
    {move}
    if left == 1001: player wins
""")
    assert found["exact"] and found["endless"] == endless
    assert rates(found) == ([0.5, 0.5] if endless else [1, 0])


def test_pieces_that_can_be_moved_for_ever(figures):
    found = figures("solve", str(GAMES / "morris.rules"))
    assert found["exact"] and rates(found) == [0.5, 0.5]


def test_alpha_beta_agrees_with_listing_every_position(figures, monkeypatch, tmp_path):
    command = f"solve {GAMES / 'kalah.rules'} --set seeds_each=2 --for score"
    listed = figures(command)
    monkeypatch.setenv("MOVIES_CACHE", str(tmp_path / "another"))
    monkeypatch.setattr(solver, "LISTED_FIRST", 20)
    monkeypatch.setattr("moviesdsl.engine.machine.nodes._WORK_AT_A_TIME", 100)
    pruned = figures(command)
    assert pruned["positions"] < listed["positions"] and pruned["exact"]
    assert first_moves(pruned, "value") == first_moves(listed, "value")
    assert figures(command) == pruned


# ---- Two rulesets


def test_it_says_what_a_house_rule_changes(run, figures):
    game(NIM, "nim")
    Path("greedy.rules").write_text(
        'variant "Greedy"\nextends "nim.rules"\nsettings:\n    most = 4\n'
    )
    said = " ".join(run("solve nim.rules greedy.rules --html nim.html").stdout.split())
    assert "greedy.rules lowers Player1's share of the win from 100% to 0%" in said
    assert "from 100% to 0%" in Path("nim.html").read_text()
    found = figures("solve nim.rules greedy.rules")
    assert found["exact"] and rates(found["changes"][0]) == [-1, 1]


# ---- Refusals


def test_three_sides_are_refused_with_the_reason(told):
    said = told(NIM, "--players", "3", status=1)
    assert "With 3 sides there is no perfect play" in said and "--players 2" in said


def test_too_many_positions_are_refused_with_each_way_out(run):
    said = run("solve pig.rules --positions 1000", status=1).output
    for part in (
        "I estimate",
        "--set target=50",
        "--positions 100000",
        "movies simulate pig.rules",
    ):
        assert part in said


def test_the_highest_limit_fits_the_native_engine(solved):
    assert solved(NIM, "--positions", "1000000000")["exact"]


def test_slow_rules_are_given_up_on_by_the_clock(run, monkeypatch):
    monkeypatch.setattr(solver, "PATIENCE", 1e-9)
    assert "at the limit on time" in run("solve pig.rules", status=1).output
    assert "exact" in run("solve pig.rules --set target=9 --positions 7000000").output


@pytest.mark.parametrize(
    ("asking", "reason"),
    [
        ('if (ask player name text "Who?") == "Bo": player wins', "`name` takes any words"),
        (
            'player.points += ask player bid number from 1 to 10000000 "How much?"',
            "in steps of",
        ),
    ],
)
def test_questions_with_too_many_answers_are_named(told, asking, reason):
    said = told(f"players 2\n{POINTS}phase asking while round < 3:\n    {asking}\n", status=1)
    assert reason in said and "game.rules:" in said


def test_a_rule_that_can_fail_is_shown_at_its_line(told):
    said = told(NIM + "    if left == 1: left = 4 / (left - 1)\n", status=1)
    assert "game.rules:11" in said and "zero" in said


def test_there_is_no_score_to_play_for_without_scoring(told):
    assert "no `scoring`" in told(NIM, "--for", "score", status=2)


def ctrl_c(monkeypatch, doing, after):
    """Has it pressed once, when that progress bar has moved so many times."""
    calls = count()

    @contextmanager
    def progress(self, title):
        def watch(share):
            if title.startswith(doing) and next(calls) == after:
                raise KeyboardInterrupt

        yield watch

    monkeypatch.setattr(Terminal, "progress", progress)
    monkeypatch.setattr("moviesdsl.engine.machine.nodes._WORK_AT_A_TIME", 20)


@pytest.mark.parametrize(("doing", "after", "widest"), [("Listing", 5, 1), ("Working", 0, 0.5)])
def test_ctrl_c_gives_bounds_that_hold_and_keeps_nothing(
    run, figures, monkeypatch, doing, after, widest
):
    command = "solve pig.rules --set target=12"
    ctrl_c(monkeypatch, doing, after)
    stopped = json.loads(run(command, "--json", status=130).stdout)
    (low, high), whole = stopped["bounds"], figures(command)
    assert stopped["interrupted"] and not stopped["exact"] and whole["exact"]
    assert low <= rates(whole)[0] <= high <= low + widest


def test_ctrl_c_in_a_search_gives_the_one_bound_that_it_has(run, monkeypatch):
    monkeypatch.setattr(solver, "LISTED_FIRST", 20)
    real = Pruner.value

    def value(self, position, watch, guess=0):
        def until_bounded(share):
            if self.bounds[0] > -UNBOUNDED:
                raise KeyboardInterrupt

        return real(self, position, until_bounded, guess)

    monkeypatch.setattr(Pruner, "value", value)
    monkeypatch.setattr("moviesdsl.engine.machine.nodes._WORK_AT_A_TIME", 100)
    said = run(f"solve {GAMES / 'kalah.rules'} --for score", status=130).stdout
    assert re.search("lead is at least [012]\\.", " ".join(said.split())) and "exact" not in said


# ---- The cache


def test_a_solution_is_kept_until_the_rules_change(solved, monkeypatch):
    first = solved(NIM)
    with monkeypatch.context() as patch:
        patch.delattr("moviesdsl.experiments.solve.run.solve")
        assert solved(NIM) == first
    assert rates(solved(NIM.replace("heap = 5", "heap = 4"))) == [0, 1]


@pytest.mark.parametrize("kept", [0, 100])
def test_a_damaged_solution_is_worked_out_again(solved, tmp_path, kept):
    first = solved(NIM)
    (path,) = (tmp_path / "cache").rglob("*.npz")
    path.write_bytes(path.read_bytes()[:kept])
    assert solved(NIM) == first
