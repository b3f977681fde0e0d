"""The same rules, seed and seats give the game that they gave in every release.

`released.json` holds a digest of each game's questions, options, answers, rolls and narration.
Lines are only ever added to it: run this file as a script to add those of a new ruleset.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest
from helpers import RULESETS, shared_rules

from moviesdsl.engine.answers.format_answer import legal_answers, spell, spell_outcome
from moviesdsl.engine.machine.game import Game
from moviesdsl.players.seats import Seated, bot_mind, read_seats

pytestmark = pytest.mark.slow
RELEASED = Path(__file__).with_name("released.json")
MOST_TURNS = 150


class Tracer(Seated):
    def __init__(self, minds):
        super().__init__(minds)
        self.trace = []

    def answer(self, asked):
        answer = super().answer(asked)
        question = [asked.player.name, asked.question.name, asked.prompt, legal_answers(asked)]
        self.trace.append([*question, spell(asked, answer)])
        return answer

    def chance(self, chance):
        self.trace.append([chance.name, spell_outcome(chance, chance.fated)])
        return chance.fated

    def say(self, text, audience):
        self.trace.append([text, audience and [player.name for player in audience]])


def digests(path, only=None):
    program = shared_rules(path).program()
    fewest, most = program.fewest, min(program.most, 4)
    seatings = [["bot"] * fewest, ["bot"] * most, ["random"] * fewest, ["random", "bot"] * most]
    seatings += [[kind] * most for kind in program.strategies if kind != "bot"]
    found = {}
    for number, kinds in enumerate(seatings):
        players = ",".join(kinds[:most])
        for seed in range(3 * number, 3 * number + 3):
            if only and f"{players} {seed}" not in only:
                continue
            seats = read_seats(players, program)
            host = Tracer([bot_mind(seat.kind) for seat in seats])
            result = Game(program, [seat.name for seat in seats], seed, host).play(MOST_TURNS)
            trace = json.dumps([host.trace, result.as_json(), result.places, result.ending])
            found[f"{players} {seed}"] = sha256(trace.encode()).hexdigest()[:16]
    return found


@pytest.mark.parametrize("name", json.loads(RELEASED.read_text()))
def test_games_are_as_released(name):
    released = json.loads(RELEASED.read_text())[name]
    (path,) = (path for path in RULESETS if path.stem == name)
    assert digests(path, only=released) == released


if __name__ == "__main__":
    kept = json.loads(RELEASED.read_text()) if RELEASED.exists() else {}
    whole = {path.stem: digests(path) | kept.get(path.stem, {}) for path in RULESETS}
    RELEASED.write_text(json.dumps(whole, indent=1) + "\n")
