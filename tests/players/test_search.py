"""The `search` seat, on a small budget. tests/benchmarks/opponents.py measures its strength."""

from random import Random

import pytest
from helpers import ROOT, Listener, new_game, play, rules_from, state

from moviesdsl.engine import programs
from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.loader import Setting, load
from moviesdsl.engine.machine.game import Stopped
from moviesdsl.experiments.runner import Runner
from moviesdsl.players import best, search
from moviesdsl.players.knowledge import sampling
from moviesdsl.players.seats import WrongSeats, read_seats

TIC_TAC_TOE = (ROOT / "examples/tic-tac-toe.rules").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 300)


def test_it_does_not_lose_at_tic_tac_toe_even_with_no_strategy_to_lean_on(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 2_000)
    rules = rules_from(TIC_TAC_TOE.partition("strategy bot:")[0])
    assert all("O" in play(rules, "random,search", seed)[0].winners for seed in range(3))


def test_it_beats_a_strategy_under_a_variant_that_turns_it_on_its_head():
    reverse = 'variant "Three loses"\nwithout ending "Three in a line"\n'
    reverse += "wins when any(all(s.owner == left_of(player) for s in line) for line in lines)"
    rules = rules_from(TIC_TAC_TOE, reverse)
    assert [play(rules, "bot,search", seed)[0].winners for seed in range(4)] == [["O"]] * 4


def test_a_simulated_game_is_the_one_that_play_gives():
    rules = load(f"{ROOT}/examples/five-tricks.rules")
    runner = Runner(rules, read_seats("search,random", rules.ruleset))
    assert runner.play(5).result() == play(rules, "search,random", 5)[0]


def test_a_hint_searches_where_the_strategy_is_silent():
    class Hinting(Listener):
        def __init__(self, minds):
            super().__init__(minds)
            self.looks_back = True

        def answer(self, asked):
            return best.hint(asked)

    rules = rules_from("""
        game "Pick"
        players 2
        player has:
            picked = 0
        phase picking while turn < 3:
            player.picked = ask player pick one of 1 to 9 "Which?"
        scoring:
            picked: -abs(player.picked - 7)
    """)
    assert set(new_game(rules, host=Hinting).play().scores.values()) == {0}


def scramble(table, viewer, random):
    """Pass round the secrets that this seat has not seen, among holders of one sort."""
    for holders in (table.seats, table.board):
        for slot in (slot for slot in holders[0].slots if slot.is_secret) if holders else ():
            hidden = [h for h in holders if not getattr(h, slot.seen_by) & viewer.bit]
            values = [getattr(holder, slot.attribute) for holder in hidden]
            if len({len(value) for value in values if isinstance(value, list)}) <= 1:
                values = (
                    values[1:] + values[:1]
                    if len(values) == 2
                    else random.sample(values, len(values))
                )
                for holder, value in zip(hidden, values, strict=True):
                    setattr(holder, slot.attribute, value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "question", "secret", "turn"),
    [
        ("official", "choose_space", "card", 4),
        ("official-pitch", "element", "quirk", 4),
        (f"{ROOT}/examples/five-tricks.rules", "play_card", "hand", 1),
    ],
)
def test_what_a_seat_cannot_see_changes_nothing_in_its_search(
    rules, question, secret, turn, trials
):
    loaded = load(rules, settings=[Setting.of("tokens_in_pile", "8")] * ("pitch" in rules))

    def searched(shuffle):
        class Once(Listener):
            def __init__(self, minds):
                super().__init__(minds)
                self.looks_back = True

            def answer(self, asked):
                table = asked.table
                if asked.question.name != question or table.turn < turn:
                    return super().answer(asked)
                for each in (table, table.game.turn.table) if shuffle else ():
                    scramble(each, asked.player, Random(shuffle))
                holders = table.board or table.seats
                self.secrets = [state(holder, secret) for holder in holders]
                self.found = spell(asked, search.search_answer(asked))
                raise Stopped

        game = new_game(loaded, "3", seed=2, host=Once)
        game.play()
        return game.host.secrets, (game.host.found, trials[-1])

    (real, answer), (permuted, other_answer) = searched(0), searched(1)
    assert real != permuted
    assert answer[1][0].samples, "no game was played out"
    assert answer == other_answer


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["official", "official-pitch", f"{ROOT}/examples/five-tricks.rules"]
)
def test_python_searches_just_as_the_native_engine_does(name, monkeypatch, trials):
    """Where wasmtime is missing, `search` has only a smaller budget."""
    monkeypatch.setattr(search, "_HORIZON", 12)
    monkeypatch.setattr(sampling, "_MOST_SAMPLES", sampling._MOST_SAMPLES_IN_PYTHON)
    for reason in ("", "not installed"):
        monkeypatch.setattr(programs, "why_not_native", lambda reason=reason: reason)
        play(load(name), "search:12,bot", seed=1, max_turns=5)
    native, in_python = trials[: len(trials) // 2], trials[len(trials) // 2 :]
    assert native == in_python
    assert any(each[0].samples for each in native)


def test_it_picks_the_best_of_what_a_chancy_strategy_might_say():
    rules = rules_from("""
        game "Offers"
        players 2
        player has:
            points = 0
        optional form claim(player):
            prompt "?"
            amount: number from 0 to 1000000
        phase claiming while turn <= 6:
            let claim = ask player claim
            if claim != none: player.points += claim.amount
        scoring:
            points: player.points
        strategy bot:
            claim: claim(7) when random(1 to 2) == 1
    """)
    assert play(rules, "Ann=search,Bo=bot")[0].scores["Ann"] == 21


def test_it_remembers_a_number_that_was_answered_earlier_in_the_turn():
    rules = rules_from("""
        game "Echo"
        players 2
        player has:
            points = 0
        phase play once:
            let called = ask last(seats) call one of 1 to 6 "Which?"
            let echoed = ask first(seats) echo one of 1 to 6 "It was {called}. Which?"
            first(seats).points = 1 if echoed == called else -1
        scoring:
            points: player.points
    """)
    winners = [play(rules, "Ann=search,random", seed)[0].winners for seed in range(6)]
    assert winners == [["Ann"]] * 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "winning"),
    [
        ("number from 1 to 6", "6"),
        ("number from 1 to 100", "37"),
        ("money from $0 to $9,000 in steps of $10", "$4,370"),
        ("one of 1 to 900", "613"),
        ("number from 1 to 1000000", "1000000"),
        ("several of 1 to 5", "[2, 3, 5]"),
        ("number from 0 to 3 for each [1, 2]", "{1: 3, 2: 1}"),
    ],
)
@pytest.mark.parametrize("manner", ["", "optional"])
def test_it_takes_a_win_in_one_whatever_the_shape_of_the_question(shape, winning, manner):
    rules = rules_from(f"""
        game "Pick the lock"
        players 2
        phase picking while turn < 9:
            let code = ask player {manner} unlock {shape} "Which?"
            if code == {winning}: player wins
    """)
    assert [play(rules, "search,random", seed)[0].turns for seed in range(3)] == [1, 1, 1]


CASH_IN = """
    game "Cash In"
    players 2
    player has:
        points = 0
        {}
    phase playing:
        if player.seat == 2: stop
        if ask player cash_in "Take the win now?": player wins
        player.points += 1
    scoring:
        points: player.points
    strategy bot:
        cash_in: no
"""


@pytest.mark.parametrize("more", ["", "secret code = roll d6"], ids=["proved", "with secrets"])
def test_it_does_not_put_off_a_win_that_it_could_always_take_later(more):
    assert play(rules_from(CASH_IN.format(more)), "search,bot", max_turns=9)[0].turns == 1


def test_it_proves_a_win_that_is_many_moves_away(trials):
    rules = rules_from("""
        game "Nim"
        players 2
        table has:
            left = 14
        phase taking:
            left -= ask player take_some one of 1 to min(3, left) "How many?"
            if left == 0: player wins
    """)
    assert play(rules, "Ann=search:50000,search:50000")[0].winners == ["Ann"]
    assert max(trials[0]).proof and max(trials[0]) is trials[0][1]


def test_it_goes_straight_to_a_win_that_nothing_can_take_from_it():
    rules = rules_from("""
        game "Stroll"
        players 2
        player has:
            place = 0
        phase walking:
            if player.seat == 2:
                say "{player} throws a die."
                player.place = -(roll 1 d6)
                stop
            player.place = max(0, player.place + (ask player step one of [-1, 0, 1] "Where?"))
            if player.place == 8: player wins
    """)
    assert play(rules, "search:3000,bot", seed=3)[0].turns == 15


@pytest.mark.parametrize(("told", "fewest", "most"), [("before", 12, 12), ("after", 0, 4)])
def test_a_die_is_known_only_once_it_has_been_shown_even_with_no_secrets(told, fewest, most):
    say = 'say "It is {face}."'
    rules = rules_from(f"""
        game "Cup"
        players 2
        phase guessing once:
            let face = roll 1 d10
            {say * (told == "before")}
            let guess = ask player guess one of 1 to 10 "Which?"
            {say}
            if guess == face: player wins
            left_of(player) wins
    """)
    winners = [play(rules, "Ann=search,bot", seed)[0].winners for seed in range(12)]
    assert fewest <= winners.count(["Ann"]) <= most


def test_a_number_of_rollouts_is_kept_to(monkeypatch):
    played, try_answers = [], search.try_answers
    monkeypatch.setattr(
        search, "try_answers", lambda *given: played.append(it := try_answers(*given)) or it
    )
    play(load(f"{ROOT}/tests/benchmarks/connect-four.rules"), "Search:200,random", max_turns=1)
    assert 200 <= played[0].rollouts < 207


@pytest.mark.parametrize(
    "kind", ["search:", "search:0", "search:-5", "search:many", "search:9999999"]
)
def test_a_wrong_number_of_rollouts_is_refused(kind):
    with pytest.raises(WrongSeats, match="from 1 to 1000000, as in `search:500`"):
        read_seats(f"{kind},bot", rules_from(TIC_TAC_TOE).ruleset)


def test_a_win_that_rests_on_the_whim_of_a_third_player_is_not_proved():
    rules = rules_from("""
        game "Kingmaker"
        players 3
        phase choosing once:
            if ask player trust "Leave it to the second seat?":
                (ask seats[2] crown one of [seats[1], seats[3]] "Who?") wins
            if roll d6 > 1: player wins
            seats[3] wins
    """)
    winners = [play(rules, "Ann=search,random,random", seed)[0].winners for seed in range(20)]
    assert winners.count(["Ann"]) >= 14


def test_a_guess_at_a_secret_form_stays_within_what_its_blanks_can_hold(monkeypatch):
    monkeypatch.setattr(programs, "why_not_native", lambda: "not installed")
    rules = rules_from("""
        game "Gifts"
        players 3
        player has:
            points = 0
        secret form gift(player):
            prompt "What?"
            who: one of players
            amount: number from 1 to 3000
        phase giving once:
            let gift = ask seats[2] gift
            say "It is {gift.amount mod 3 + 1} and {gift.amount mod 50}."
            player.points = ask player guess one of 1 to 3 "Which?"
        scoring:
            points: player.points
    """)
    assert all(play(rules, "Ann=search:9,random,random", n)[0].scores["Ann"] == 3 for n in range(3))
