"""What a choice is shown to do is what it does, and rests on no secret."""

import json
import re
from random import Random

import pytest
from evening import Evening
from helpers import ROOT, rules_from, state

from moviesdsl.engine.loader import Setting, check_files, gather
from moviesdsl.engine.machine import foresight
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS
from moviesdsl.play.session import referee
from moviesdsl.play.session.listener import Listener
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import read_seats


class Watcher(Listener):
    """Notes the table after each line of the story, and wherever play stops."""

    def __init__(self):
        self.moments = []

    def look(self, *_):
        table = self.session.game.table
        rows = {it.name: (state(it, "cash"), it.out) for it in table.seats}
        owners = {it.name: getattr(state(it, "owner"), "name", None) for it in table.board}
        self.moments.append((rows, owners))

    say = turn_begins = rolled = look

    def lets_pass(self, asked):
        self.look()
        return asked.player.name != self.seat or not asked.reason_to_wait


def claims_in(headlines, seat):
    """Reads the words back, as a person would."""
    gains, owners, out = {}, {}, set()
    for line in headlines:
        line = re.sub(r"\b[Yy]ou\b", seat, line).removesuffix(" in all")
        who, verb, rest = line.split(" ", 2)
        spaces, amount = re.findall(r"\b[A-F]\d\b", rest), re.search(r"\$([\d,]+)$", rest)
        if amount:
            paid = int(amount[1].replace(",", "")) * (1 if verb.startswith("pay") else -1)
            gains[who] = -paid
            gains |= dict.fromkeys(rest.split()[:-1], paid)
        elif spaces:
            owners |= dict.fromkeys(spaces, None if verb == "lose" else who)
        elif rest == "out of the game":
            out.add(who)
        else:
            assert line in (f"{seat} win", "The game ends")
    return gains, owners, out


def bears_out(before, after, claims):
    gains, owners, out = claims
    (was, _), (now, owned) = before, after
    return (
        {it: now[it][0] - was[it][0] for it in was if now[it][0] != was[it][0] and not now[it][1]}
        == gains
        and all(owned[space] == owner for space, owner in owners.items())
        and {it for it in was if now[it][1] and not was[it][1]} == out
    )


@pytest.mark.parametrize(
    "house", ["loans mortgages jackpot", "hostile-takeover reroll immunity", "auctions event-cards"]
)
def test_what_was_shown_is_what_happened(house):
    files = gather([(name, None) for name in house.split()], ROOT)
    rules = check_files(files, [Setting.of("starting_cash", "60k")])
    checked = 0
    for seed in range(4):
        watcher, random = Watcher(), Random(seed)
        watcher.seat = "Ann"
        log = new_log(rules, read_seats("Ann,Bo,Cy", rules.ruleset), seed, False)
        watcher.session = session = Session(rules, log, watcher)
        session.advance()
        for _ in range(60):
            if not (asked := session.question):
                break
            answer = asked.random_answer(random.random)
            if answer is NO_ANSWER or (asked.question.can_pass and random.random() < 0.7):
                answer = PASS
            watcher.seat, watcher.moments = asked.player.name, []
            watcher.look()
            shown = session.consequences(asked, answer).headlines
            session.give(watcher.seat, answer)
            watcher.look()
            before, *after = watcher.moments
            if shown:
                claims = claims_in(shown, asked.player.name)
                assert any(bears_out(before, it, claims) for it in after), (seed, shown)
                checked += 1
    assert checked > 15


DOORS = """\
game "Doors"
players 2
deck pack of card for rank in 1 to 9
table has:
    secret prize = roll d6
    secret pile = [draw pack for each in 1 to 3]
player has:
    cash = $100
    secret code = roll d6
question door(player):
    prompt "Which door?"
    answer one of 1 to 3
values:
    hidden = prize * $1
rule pay(player, amount: money):
    player.cash -= amount
show "Players" for player in seats:
    "Cash": player.cash
    "Code": player.code
ends when turn > 3
phase opening:
    let bo = seats[2]
    let held = {held}
    let pick = ask seats[1] door
    seats[1].cash += pick * $10
"""
HELD = ["0", "prize", "bo.code", "roll d6 if prize > 3 else 0", "first(pile).rank"]
AFTER = [
    "seats[1].cash += prize * $1",
    "if prize > pick: seats[1].out = yes",
    "if held > pick: pay(bo, $5)",
    "pay(seats[1], held * $1)",
    "pay(bo, hidden)",
    "if bo.code == pick: bo wins",
    'say "It was {prize}."',
    'if first(pile).rank > 4: say "High."',
    "for card in pile: bo.cash += card.rank * $1",
    "bo.cash += (draw pack).rank * $1",
    "bo.cash += roll d6 * $1",
    "bo.cash += count(pile) * $1",
    "prize = pick",
]


def doors(seed):
    random = Random(seed)
    lines = "".join(f"    {line}\n" for line in random.sample(AFTER, 2))
    return DOORS.replace("{held}", random.choice(HELD)) + lines


def first_previews(text, monkeypatch):
    """Ann's first question in worlds that differ in every secret but her own."""
    rules, outcome, seen = rules_from(text), referee.Referee._outcome_for, set()
    for world in range(6):

        def shifted(self, chance, world=world):
            is_anns = self.timeline.length == 4
            return (outcome(self, chance) + world * (not is_anns)) % len(chance.options)

        with monkeypatch.context() as patch:
            patch.setattr(referee.Referee, "_outcome_for", shifted)
            seen.add(json.dumps(Evening(rules, "Ann,Bo").question("Ann")))
    return seen


@pytest.mark.parametrize("seed", range(24))
def test_no_preview_depends_on_a_secret(seed, monkeypatch):
    print(text := doors(seed))
    assert len(first_previews(text, monkeypatch)) == 1


def test_a_preview_goes_up_to_the_secret_and_a_look_past_it_is_noticed(monkeypatch):
    text = DOORS.replace("{held}", "0") + f"    {AFTER[0]}\n"
    (seen,) = first_previews(text, monkeypatch)
    effects = [it["effects"] for it in json.loads(seen)["parts"][0]["options"]]
    assert effects == [["You get $10"], ["You get $20"], ["You get $30"]]
    monkeypatch.setattr(foresight, "_hiding", lambda usual, _: usual)
    assert len(first_previews(text, monkeypatch)) > 1


def test_a_preview_ends_with_the_turn():
    text = DOORS.replace("    let held = {held}\n", "    bo.cash += $1\n")
    effects = Evening(rules_from(text), "Ann,Bo").question("Ann")["parts"][0]["options"][0]
    assert effects["effects"] == ["You get $10"]


@pytest.mark.parametrize(("cans", "is_the_last"), [(1, True), (2, False), (3, False)])
def test_only_the_last_of_something_is_asked_about_again(cans, is_the_last):
    rules = rules_from(f"""
        game "Cans"
        players 2
        player has:
            water = {cans}
        phase growing while round < 5:
            if player.water > 0 and ask player regrow "Water it?":
                player.water -= 1
    """)
    yes = Evening(rules, "Ann,Bo").question("Ann")["parts"][0]["options"][0]
    assert bool(yes.get("warning")) is is_the_last
