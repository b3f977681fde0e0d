"""In two games that differ only in a secret, the same actions give a seat the same screens."""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest
from evening import Evening
from helpers import movies_here, rules_from

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.play.session import referee
from moviesdsl.players import search
from moviesdsl.web.requests import Refused

GAMES = int(os.environ.get("MOVIES_SIDE_DOORS", "16"))
HEADING = """\
game "Night"
players 3
deck pack of card for rank in 1 to 20
player has:
    secret code = 0
    secret marks = 0
    secret hand: list of card = []
optional question accuse(player):
    prompt "Accuse?"
optional secret question bite(player):
    prompt "Bite?"
secret question eat(player):
    prompt "Whom do you eat?"
    answer one of 1 to 3
secret question dream(player):
    prompt "Whom do you dream of?"
    answer one of 1 to 3
question guess(player):
    prompt "Your guess?"
    answer one of 1 to 4
rule give(player, card):
    put card on player.hand
strategy bot:
    bite: player.code > 3
    accuse: no
ends when turn > 4
values:
    cy_marks = 2 * seats[3].marks
scoring:
    marks: player.marks - (cy_marks if player.seat == 1 else 0)
phase night:
    let ann = seats[1]
    let bo = seats[2]
    let cy = seats[3]
    let n = roll d6
    cy.code = n
    bo.code = roll d6
"""
# Cy is a bot. None of these asks a person more or less often because of a secret.
UNSEEN = [
    "if ask cy bite: cy.marks += 1",
    "if cy.code > 3 and ask cy bite: cy.marks += 1",
    "if n > 3: cy.marks += ask cy eat",
    "if cy.code mod 2 == 0: cy.marks += roll d6",
    'if cy.code > 2: say "You are the wolf." to cy',
    "give(cy, draw pack)",
    "cy.marks += (ask bo eat) if bo.code > 3 else (ask bo dream)",
    "if ask bo bite: bo.marks += 1",
]
OPEN = [
    'if ask ann accuse: say "Ann accuses."',
    'if ask bo accuse: say "Bo accuses."',
    "if (ask ann guess) == n: cy.marks += 1",
    'if sum(ask all [ann, bo] guess) > 3: say "High."',
]


def made_up(random):
    lines = [OPEN[0]]
    for _ in range(3):
        lines += [*random.choices(UNSEEN, k=random.randint(1, 2)), random.choice(OPEN)]
    return HEADING + "".join(f"    {line}\n" for line in [*lines, OPEN[2]])


def act(evening, name, random):
    """What it does goes by luck alone, and never by what that seat has seen."""
    luck, question = random.random(), random.choice(["accuse", "accuse", "bite"])
    if undo := evening.table(name)["undo"]:
        return evening.do(name, "consent", asker=undo["seat"], agrees=luck < 0.9)
    if luck < 0.1:
        return evening.do(name, "undo")
    if luck < 0.3:
        return evening.do(name, "speak-up", question=question)
    if luck < 0.45:
        return evening.do(name, "hint")
    if luck < 0.6:
        return evening.do(name, "answer", draft={"answer": "yes"})
    return evening.do(name, "answer", draft={"answer": str(random.randint(1, 3))})


def seen_by_ann(rules, world, seed, monkeypatch):
    outcome = referee.Referee._outcome_for
    with monkeypatch.context() as patch:
        # The seed stays, since bots take their luck from it. Every outcome of chance is a secret.
        patch.setattr(
            referee.Referee,
            "_outcome_for",
            lambda self, it: (outcome(self, it) + world) % len(it.options),
        )
        evening, random, seen = Evening(rules, "Ann,Bo,Cy=bot"), Random(seed), []
        for _ in range(40):
            name, reply = random.choice(["Ann", "Bo"]), "refused"
            with suppress(Illegal, Refused):
                reply = act(evening, name, random)
            if evening.room.sitting.closed:
                break
            screens = json.dumps([name == "Ann" and reply, *map(evening.table, ("Ann", "host"))])
            seen.append(re.sub(r"[0-9a-f]{8}(?=-\d)", "", screens))
    return seen


def _difference(one, two):
    start = max(0, next(at for at, letter in enumerate(one) if two[at] != letter) - 60)
    return one[start : start + 120], two[start : start + 120]


@pytest.fixture
def leaks_in(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 30)

    def compare(text, seed):
        rules = rules_from(text)
        first, *others = (seen_by_ann(rules, world, seed, monkeypatch) for world in (0, 3, 4))
        assert len(first) > 3
        pairs = (pair for other in others for pair in zip(first, other, strict=True))
        return [_difference(*pair) for pair in pairs if pair[0] != pair[1]]

    return compare


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(GAMES))
def test_no_hint_undo_or_speaking_up_tells_of_a_secret(leaks_in, seed):
    print(text := made_up(Random(seed)))
    assert leaks_in(text, seed)[:1] == []


def test_it_is_noticed_if_speaking_up_goes_back_past_a_secret(leaks_in, monkeypatch):
    monkeypatch.setattr(referee.Referee, "secret_at", 0)
    text = HEADING + "".join(f"    {line}\n" for line in (OPEN[0], UNSEEN[0], OPEN[2]))
    assert any(leaks_in(text, seed) for seed in range(3))


def test_speaking_up_still_goes_back_where_no_secret_has_had_a_say():
    evening = Evening(rules_from(f"{HEADING}    {OPEN[0]}\n    {OPEN[2]}\n"), "Ann,Bo,Cy=bot")
    evening.do("Ann", "speak-up", question="accuse")
    evening.do("Ann", "answer", draft={"answer": "yes"})
    assert evening.story("host") == ["Ann accuses."]


def test_to_speak_up_in_secret_changes_no_other_screen():
    evening = Evening(rules_from(f"{HEADING}    {UNSEEN[-1]}\n    {OPEN[2]}\n"), "Ann,Bo,Cy=bot")
    before = evening.table("Ann")
    evening.do("Bo", "speak-up", question="bite")
    assert evening.room.sitting.session.entries()[-1]["answer"] == "yes"
    assert evening.table("Ann") == before


WOLF = """
game "Wolf"
players 3
table has:
    secret wolf: player = random(players)
    secret victim = 0
secret question eat(player):
    prompt "Whom?"
    answer one of 1 to 3
phase night:
    {}
    if ask current wake "Wake up?": say "Morning."
ends when turn > 2
"""


@pytest.mark.parametrize(
    "line",
    [
        "victim = ask wolf eat",
        "for p in players:\n        if p == wolf: victim = ask p eat",
        "victim = sum(ask all [p for p in players if p == wolf] eat)",
    ],
)
def test_no_one_is_told_who_is_being_asked_if_that_is_the_secret(line):
    evening = Evening(rules_from(WOLF.format(line)), "Ann,Bo,Cy")
    (wolf,) = evening.room.sitting.asked
    for device in ("Ann", "Bo", "Cy", "host"):
        table = evening.table(device)
        assert (table["awaited"], table["awaitsSomeone"]) == ([wolf] * (device == wolf), True)


def test_a_shared_device_looks_the_same_whoever_is_asked_in_secret():
    seen = {}
    for seed in range(8):
        evening = Evening(rules_from(WOLF.format("victim = ask wolf eat")), "Ann,Bo,Cy", seed)
        evening.do("Bo", "leave", place=1)
        evening.do("Ann", "take", place=1)
        (wolf,) = evening.room.sitting.asked
        seen[wolf] = re.sub(r"[0-9a-f]{8}(?=-\d)", "", json.dumps(evening.table("Ann")))
    assert len(seen) == 3 and len(set(seen.values())) == 1


def test_one_who_was_asked_in_secret_is_warned_before_an_undo_shows_it():
    evening = Evening(rules_from(WOLF.format("victim = ask wolf eat")), "Ann,Bo,Cy")
    (wolf,) = evening.room.sitting.asked
    evening.do(wolf, "answer", draft={"answer": "1"})
    assert [it for it in ("Ann", "Bo", "Cy") if evening.table(it)["own"][0]["mayUndoTell"]] == [
        wolf
    ]


def test_an_undo_names_no_secret_question_then_or_in_a_replay(tmp_path):
    path = tmp_path / "game.json"
    evening = Evening(rules_from(WOLF.format("victim = ask current eat")), "Ann,bot,bot", log=path)
    evening.do("Ann", "answer", draft={"answer": "2"})
    evening.do("Ann", "undo")
    assert evening.story("host") == ["Undo: Ann takes back an answer."]
    evening.room.close()
    released = path.read_text("utf-8").replace("an answer.", "an answer (eat).")
    for text in (path.read_text("utf-8"), released):
        path.write_text(text, "utf-8")
        told = movies_here("replay", path, "--as", "Player2").stdout
        assert "Undo: Ann takes back an answer.\n" in told


def test_a_shared_device_gives_a_hint_only_to_one_who_is_looking():
    evening = Evening(rules_from(f"{HEADING}    {OPEN[2]}\n"), "Ann,Bo,Cy=bot")
    evening.do("Bo", "leave", place=1)
    evening.do("Ann", "take", place=1)
    assert evening.do("Ann", "hint") == {"isCovered": True}
    assert evening.do("Ann", "hint", looking="Bo")["isCovered"]
    assert evening.do("Ann", "hint", looking="Ann")["advice"]
