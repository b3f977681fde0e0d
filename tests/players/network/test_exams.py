"""An exam plays a teacher's very games again, and marks a policy by the teacher's regrets."""

from contextlib import closing

import pytest
from helpers import rules_from

from moviesdsl.engine.core.policy_vm import FULL_MARKS, WHOLE_WIN
from moviesdsl.engine.machine.asking import PASS
from moviesdsl.players.learning.exams import set_exams
from moviesdsl.players.learning.first_look import start_pool
from moviesdsl.players.learning.game_pool import PolicyJob
from moviesdsl.players.learning.policy import Policy
from moviesdsl.players.opinions import Opinion
from moviesdsl.players.seats import bots_for

# `bot` goes by the dice, the cards and all the earlier answers, so any slip in a script shows.
RULES = """game "Mixed"
players 2
choice hue: red, green, blue
table has:
    sum_up = 0
    pile: list of number = [1, 2, 3, 4, 5, 6]
form shout(player):
    prompt "Shout"
    hue: one of hue
    words: text like ["a", "bb"]
optional question tip(player):
    prompt "Tip?"
    answer number from 1 to 3
phase playing while round <= 4:
    pile = shuffled(pile)
    sum_up += roll d6 + first(pile)
    sum_up += ask player raise number from 0 to 3 "How much?"
    sum_up += position((ask player shout).hue, hue)
    sum_up += sum(ask player keep several of [1, 2] "Which?")
    sum_up += ask player tip
scoring:
    points: sum_up
strategy bot:
    raise: sum_up mod 4
    shout: shout(red if sum_up mod 2 == 0 else blue, "bb")
    keep: [1] if sum_up mod 3 == 0 else [1, 2]
    tip: 2 when sum_up mod 2 == 0
"""


class Teacher:
    """Likes a random answer best, and counts each time that `bot` would have given another."""

    patience = 200

    def __init__(self, program):
        self.program, self.names, self.differing = program, ["A", "B"], 0

    def opinion(self, asked):
        own, usual = asked.seat_answer("random"), asked.seat_answer("bot")
        gists = [
            it if it is PASS else getattr(it, asked.question.blanks[0].attribute, it)
            for it in (own, usual)
        ]
        if gists[0] == gists[1]:
            return Opinion([own], [1.0])
        self.differing += 1
        return Opinion([own, usual], [1.0, 0.5])


@pytest.mark.slow
def test_the_marks_lost_are_the_teacher_s_regrets():
    rules = rules_from(RULES)
    teacher, seats = Teacher(rules.program()), bots_for(2, rules.ruleset)
    scripts = set_exams(teacher, 100, 1)
    with closing(start_pool(rules, seats, 0, 1)) as pool, pool.examining(scripts):
        pool.opponents = [bot := Policy("bot", ((),) * 4)]
        (played,) = pool.play(PolicyJob(bot, pool.seeds(10**6)))
    assert len(played.rows) == 2 * len(scripts) > 8
    assert (FULL_MARKS - played.rows).sum() == teacher.differing * WHOLE_WIN // 2 > 0
