"""Everyone presses everything, in any order. Nothing breaks, and the log is what was seen."""

import json
import os
from random import Random

import pytest
from evening import Evening
from fuzzing.inventing import invented
from helpers import RULESETS, rules_from

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.loader import load
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.replay import replay
from moviesdsl.players.seats import usual_count
from moviesdsl.web.requests import Refused

pytestmark = pytest.mark.slow
IS_THOROUGH = bool(os.environ.get("MOVIES_WHOLE_GAMES"))
SOME = [
    path for path in RULESETS if IS_THOROUGH or path.stem in ("loans", "studio-notes", "last-card")
]
ODD = [None, "", "1", "9" * 999, -1, 1.5, True, [], ["x"], [[]], {"x": 1}, "\ud800", "pass"]


def value_for(part, random):
    keys = [option["key"] for option in part.get("options", [])]
    if random.random() < 0.03:
        return random.choice(ODD)
    if part["style"] == "several":
        return random.sample(keys, random.randint(0, min(2, len(keys))))
    if part["style"] == "text":
        return random.choice(["a moose", "pass", 'the "end"', "Éa, B"])
    if part["style"] in ("number", "spread"):
        amounts = [part["start"], part["start"] + part["stride"]]
        return {key: random.choice(amounts) for key in keys} if keys else random.choice(amounts)
    return random.choice(keys or [None])


def press_something(evening, name, random):
    table, luck = evening.table(name), random.random()
    own, do = (table["own"] or [None])[0], evening.do
    if table["undo"]:
        do(name, "consent", asker=table["undo"]["seat"], agrees=luck < 0.8)
    elif luck < 0.01:
        place = [seat.name for seat in evening.room.seats].index(name)
        do("host", "reseat", False, place=place, isPerson=False)
        do("host", "reseat", False, place=place, isPerson=True)
        do(name, "take", place=place)
    elif luck < 0.04:
        do(name, random.choice(["undo", "undo", "why"]))
    elif own and luck < 0.1 and own["maySay"]:
        action = random.choice(["speak-up", "speak-up", "never-mind"])
        do(name, action, question=random.choice(own["maySay"])["name"])
    elif throw := table["throw"]:
        do(name, "enter", ticket=throw["ticket"], outcome=random.choice(throw["options"])["key"])
    elif table["pause"]:
        do(name, "go-on")
    elif own and (question := own["question"]):
        draft, parts = {}, question["parts"]
        while new := [part for part in parts if part["name"] not in draft]:
            draft |= {part["name"]: value_for(part, random) for part in new}
            parts = do(name, "preview", draft=draft)["parts"]
        do(name, "answer", draft=draft, passes=random.random() < 0.5 and question["isOptional"])


def play_at_random(rules, seed, real_dice, folder):
    random, people = Random(seed), ["Ann", "Bo"][: rules.ruleset.most]
    players = ",".join(people + ["bot"] * (usual_count(rules.ruleset) - len(people)))
    evening = Evening(rules, players, seed, real_dice, folder / "game.json")
    for _ in range(400 if IS_THOROUGH else 70):
        json.dumps(evening.table("host"))
        if evening.room.sitting.closed:
            break
        try:
            press_something(evening, random.choice(people), random)
        except (Illegal, Refused):
            continue
    story, sitting = evening.story("host"), evening.room.sitting
    evening.room.close()
    log = read_saved(folder / "game.json")
    said = [entry["say"] for entry in log.entries if "say" in entry and "to" not in entry]
    assert len(said) >= len(story)
    assert [
        line
        for line in zip(said, story, strict=False)
        if line[0] != line[1] and "Undo" not in line[0]
    ] == []
    if not sitting.fault:
        replay(log, rules=rules)
    return sitting


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("path", SOME, ids=lambda path: path.stem)
def test_shipped_rules(path, real_dice, tmp_path):
    sitting = play_at_random(load(str(path)), len(path.stem), real_dice, tmp_path)
    assert sitting.fault is None and sitting.session.length > 5


@pytest.mark.parametrize("seed", range(40 if IS_THOROUGH else 2))
def test_invented_rules(seed, tmp_path):
    play_at_random(rules_from(invented(Random(seed))), seed, False, tmp_path)
