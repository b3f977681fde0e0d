"""The memory of the policy VM: games in which each seat follows lines that are data, not code.

So thousands of strategies are tried with one compiling. `learning/` writes this memory, and
`lower/policy_vm.py` reads it.
"""

from __future__ import annotations

from enum import IntEnum, auto
from typing import NamedTuple

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import Question

WHOLE_WIN = 2520  # up to ten winners share it evenly
NO_RESULT = -2  # in a row, in place of a share of the win, for a game that did not end
UNKNOWN_FEATURE = -(2**53)  # below any number that rules can hold
MOST_QUESTIONS, MOST_FEATURES = 200, 1024
MOST_TESTS, MOST_TERMS, MOST_MOVES, MOST_OPPONENTS = 3, 4, 12, 16
FORKS_IN_A_GAME = 4
WHOLE_WEIGHT = 12  # of a fork that stands for one answer; the forks of a game share it evenly


class Mode(IntEnum):
    PLAY = 0  # gives the learner's share of each win
    WATCH = 1  # the same, and compares each answer with that of the learner's fallback
    # These play a game again with one answer changed, and give a row with the features there.
    FORK = 2  # only where that changed the result
    SAMPLE = 3  # always, and with the range of each feature that only one piece sees


class At:
    """Places in the memory."""

    # Set from outside.
    MODE, LAST_TURN, LEARNER, OPPONENT_COUNT, FORKED_QUESTION, MOVE_COUNT = range(6)
    HORIZON = 6  # if not 0, a fork's gain is in the learner's lead, so many turns on
    # Read from outside. The feature in hand is its number plus one, and is to blame for a trap.
    DONE, GAMES, SPENT, UNFINISHED, LONGEST, FEATURE_IN_HAND, ROW = range(7, 14)
    # For one game. The learner's side has the number of its first seat.
    SIDE, OPPONENT, CHANCE, TIMES_ASKED, FORK_AT, FORK_LUCK, CHOICES, IS_OVER = range(14, 22)
    STOP_AT, TURNS_PLAYED = range(22, 24)
    # For an exam. The first is set from outside: a seed's script is found so far on from it.
    SCRIPT_OF_SEED, NEXT_LUCK, NEXT_ANSWER, REGRET = range(24, 28)
    OPPONENTS = 32  # policies, from which the other seats of each game are filled
    MOVES = OPPONENTS + MOST_OPPONENTS  # lines with no tests, any of which a fork may take
    COUNTS = 64
    FEATURE_STATES = 2048
    POLICIES = FEATURE_STATES + MOST_FEATURES
    LEADS = 49152  # the learner's, before each turn of the game that is forked
    RESULTS = 65536
    IS_EXAM = 28
    FIRST_ROW = 29  # of the game in hand, which is begun again if a feature fails
    SCRIPTS = 2 * RESULTS


FULL_MARKS = 2**32  # in place of a share of the win, for an exam with no regret


class ScriptAt:
    """A game that an exam plays again. After its luck, each answer has an `AnswerAt`."""

    LAST_TURN, LUCK_LENGTH, LUCK = range(3)


class AnswerAt:
    """The answer that was given comes last. Each one before has its regret, length and numbers."""

    LENGTH, GIVEN, OTHERS = range(3)  # the second is how far on that is


class Count:
    """For each question, of the learner's seats together."""

    ASKED, BY_A_LINE, TAKEN_UP, TOTAL, UNUSUAL, SIZE = range(6)


class FeatureState(IntEnum):
    OFF = 0
    ON = auto()
    NEEDS_USUAL = auto()


class PolicyAt:
    FALLBACK, FIRST_LINES = range(2)  # a strategy's number; then for each question, a line or 0


class TestAt:
    FEATURE, LOWEST, HIGHEST, SIZE = range(4)


class LineAt:
    NEXT, WAY, NEEDS_USUAL, TEST_COUNT, TESTS = range(5)
    PIECES = TESTS + MOST_TESTS * TestAt.SIZE


class Way(IntEnum):
    BY_PIECES = 0
    PASS = auto()
    BY_CHANCE = auto()  # any legal answer but a pass
    FALLBACK = auto()  # only as a move


class PieceAt:
    """Its terms, each a feature and a weight in hundredths, add up to an amount or to a rank."""

    STYLE, CONSTANT, IS_CAPPED, IS_FLOORED, IS_STEPPED, TEST_COUNT, TERM_COUNT, TEST = range(8)
    TERMS = TEST + TestAt.SIZE
    SIZE = TERMS + 2 * MOST_TERMS


class Style(IntEnum):
    WORKED_OUT = 0
    USUAL = auto()
    NAMED = auto()  # the option that passes the test, or else no answer


class RowAt:
    """A fork. The last two before the features have a bit for each move."""

    GAIN, WEIGHT, SILENT, TAKEN, FEATURES = range(5)


# A sample has the least and the most of each feature, and then these for each piece.
SAMPLED_OF_A_PIECE = ("lowest", "highest", "step", "options", "answer")


class PolicyVm(NamedTuple):
    run: Function  # takes a seed and a number of games
    answers: dict[Question, Function]  # each takes luck, the options and the question's arguments
    fall: Function  # takes how many ways chance can go, and gives one
    turn: Function  # comes between turns, and takes the steps just used
