"""Plays every game that a ruleset allows, on the engine that people play on, with no short cuts."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

from moviesdsl.engine.machine.asking import NO_ANSWER, PASS
from moviesdsl.engine.machine.game import Game, Host, Stopped


class TooMany(Exception):
    pass


def legal_answers(asked):
    question = asked.question
    answers = asked.options if asked.is_listed else asked.first_few(1_000)
    if question.blanks[0].style == "several" and not question.new_form:
        answers = [list(order) for each in answers for order in permutations(each)]
    if question.is_optional:
        answers = [each for each in answers if each is not False]
    return [PASS, *answers] if question.can_pass else answers


class Script(Host):
    """Takes the ways that it is given, and notes who is to pick the next, and among what."""

    def __init__(self, ways, chances_of):
        self.ways, self.chances_of, self.next = iter(ways), chances_of, None

    def _way(self, seat, chances):
        if (way := next(self.ways, None)) is None:
            self.next = seat, chances
            raise Stopped
        return way

    def chance(self, chance):
        count = len(chance.options)
        return 0 if chance.is_in_order else self._way(0, [Fraction(1, count)] * count)

    def answer(self, asked):
        answers, chances = self.chances_of(asked)
        return answers[self._way(asked.player.seat, chances)]


class Scripted(Game):
    def pick(self, count):
        return self.host._way(0, [Fraction(1, count)] * count)


def tree(program, names, chances_of, at_end, combine, turns=10_000, most=4_000):
    played = 0

    def value(ways):
        nonlocal played
        if (played := played + 1) > most:
            raise TooMany
        game = Scripted(program, names, 0, host := Script(ways, chances_of))
        game.run(turns)
        if not host.next:
            try:
                return at_end(game)
            except Stopped:  # it rolls
                pass
        seat, chances = host.next
        return combine(seat, chances, [value([*ways, way]) for way in range(len(chances))])

    return value([])


def minimax(program, names, is_for_score=False):
    """The first seat's share of the win, or its score less the second's."""

    def freely(asked):
        answers = legal_answers(asked)
        return answers, answers

    def at_end(game):
        result = game.result()
        first, *others = result.scores.values()
        if is_for_score or not others:
            return first - sum(others)
        return Fraction(names[0] in result.winners, len(result.winners))

    def combine(seat, chances, values):
        return [Fraction(sum(values), len(values)), max(values), min(values)][seat]

    return tree(program, names, freely, at_end, combine)


def distribution(program, names, snippet, turns):
    """That of a whole number, where `bot` rolls no dice, and guesses where it is silent."""

    def as_bot(asked):
        answer = asked.strategy_answer("bot")
        if answer is not NO_ANSWER or asked.question.is_optional:
            return [PASS if answer is NO_ANSWER else answer], [1]
        answers = asked.options if asked.is_listed else asked.first_few(1_000)
        answers = [PASS, *answers] if asked.question.way_out else answers
        return answers, [Fraction(1, len(answers))] * len(answers)

    def combine(seat, chances, parts):
        whole = Counter()
        for chance, part in zip(chances, parts, strict=True):
            whole.update({value: chance * share for value, share in part.items()})
        return whole

    def at_end(game):
        return {game.table.call(program.snippets[snippet].function): 1}

    return tree(program, names, as_bot, at_end, combine, turns)
