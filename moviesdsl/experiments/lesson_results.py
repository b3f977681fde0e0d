"""What `learn` found. The fields are the keys that `--json` prints."""

from __future__ import annotations

from dataclasses import dataclass, field

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import plural
from moviesdsl.common.kinds import Sides
from moviesdsl.common.statistics import WinRate
from moviesdsl.experiments.clock import Clock, Pace, pace_of
from moviesdsl.experiments.digits import RATE, estimate, rough
from moviesdsl.experiments.matches import Match, Wins, win_fields
from moviesdsl.experiments.repeats import Repeated
from moviesdsl.experiments.sides import Team, named_teams, place_taken
from moviesdsl.experiments.tutor import Measures, Tutor, has_learned
from moviesdsl.players.learning.lesson import STRATEGY


@dataclass
class Gain(WinRate):
    pairs: int
    clear: bool


@dataclass
class AgainstBot(Repeated, Wins):
    """Its `games` count the unfinished ones too."""

    fair_share: float | None
    gain: Gain | None = None  # over `bot` in its place, where there is a house


@dataclass
class Endings:
    games: int
    unfinished: int


@dataclass
class TaughtLine:
    question: str
    text: str
    sentence: str


@dataclass
class KeptLine(TaughtLine):
    gain: Gain | None


@dataclass
class DroppedLine(TaughtLine):
    summary: str


@dataclass
class TaughtQuestion:
    name: str
    asked: float
    has_strategy: bool
    left_alone: str | None
    learned: bool


@dataclass(kw_only=True)
class Learned:
    summary: str = field(init=False)
    title: str
    set: dict[str, str]
    players: int
    teams: tuple[Team, ...] = ()
    house: tuple[str, ...] = ()
    seconds_per_turn: Pace = Clock.UNREAD
    seed: int
    games: int
    interrupted: bool
    obstacle: str | None
    carries_on: bool
    against_bot: AgainstBot | None
    against_best: Wins | None = None
    among_learners: Endings | None
    lines: list[KeptLine]
    dropped: list[DroppedLine]
    questions: list[TaughtQuestion]
    habits: list[str]
    file: str | None = field(init=False)
    command: str | None = field(init=False)  # to play against it
    has_failed: bool = field(default=False, repr=False)  # a rule did, or the saving


def learned(tutor: Tutor, measures: Measures | None) -> Learned:
    lesson, ruleset = tutor.lesson, tutor.rules.ruleset
    gains: list[Gain | None] = [None] * len(lesson.lines)
    if measures:
        gains = [_gain(measures.whole, lacking) for lacking in measures.without]
    taught = {line.question for line in lesson.lines}
    sides = ruleset.seating.sides(len(tutor.seats))
    found = Learned(
        title=" + ".join([ruleset.title, *ruleset.variants]),
        set=tutor.rules.settings_shown(),
        players=len(tutor.seats),
        teams=named_teams(sides.teams, [seat.name for seat in tutor.seats]),
        house=tuple(sides.house),
        seconds_per_turn=pace_of(tutor.rules),
        seed=tutor.seed,
        games=lesson.games,
        interrupted=lesson.is_interrupted,
        obstacle=lesson.obstacle or None,
        carries_on=has_learned(tutor.rules),
        against_bot=_against_bot(measures, sides) if measures else None,
        against_best=_against_best(measures),
        among_learners=_endings(measures.together) if measures and measures.together else None,
        lines=[KeptLine(*line, gain) for line, gain in zip(lesson.lines, gains, strict=True)],
        dropped=[DroppedLine(*each.line, each.sentence) for each in tutor.dropped],
        questions=[
            TaughtQuestion(name, asked, has_strategy, left_alone or None, name in taught)
            for name, asked, has_strategy, left_alone in lesson.questions
        ],
        habits=[] if tutor.dropped else lesson.habits,  # they tell of all the lines together
    )
    found.summary = _summary(found) + _beside_best(found, sides) + _stalling(found.among_learners)
    return found


def _against_best(measures: Measures | None) -> Wins | None:
    shares = measures.against_best if measures else None
    return Wins(*win_fields(shares, 0)) if shares and shares.count else None


def _beside_best(found: Learned, sides: Sides) -> str:
    if not (rate := found.against_best):
        return ""
    sentence = f" Against `best` it wins {estimate(rate, RATE)}"
    if not sides.house and rate.bounds[1] < 1 / sides.count:
        return f"{sentence}, so there is more to good play than these lines say."
    return f"{sentence}."


def _endings(match: Match) -> Endings:
    return Endings(len(match.shares), match.shares.count(None))


def _stalling(table: Endings | None) -> str:
    if not table or not table.unfinished:
        return ""
    games, turns = plural(table.games, "game"), plural(limits.TURNS, "turn")
    if table.unfinished == table.games:
        return f" At a table of learners, the game stalls: none of {games} had ended after {turns}."
    return f" At a table of learners, {table.unfinished:,} of {games} had not ended after {turns}."


def _against_bot(measures: Measures, sides: Sides) -> AgainstBot:
    match, usual = measures.whole, measures.usual
    found = AgainstBot(*match.win_fields, usual.wins.mean if usual else 1 / sides.count)
    match.repeats.qualify(found)
    found.games, found.gain = len(match.shares), _gain(match, usual)
    return found


def _gain(whole: Match, lacking: Match | None) -> Gain | None:
    if lacking is None:
        return None
    gain = whole.gain_over(lacking)
    if whole.repeats.are_replays and lacking.repeats.are_replays:
        return Gain(gain.mean, None, gain.count, clear=False)
    return Gain(gain.mean, gain.interval(), gain.count, gain.is_clear(1))


def _summary(found: Learned) -> str:
    name, match = f"`{STRATEGY}`", found.against_bot
    if found.obstacle:
        return found.obstacle
    if not found.lines:
        why = "Nothing better was found"
        if found.interrupted:
            why = "It was stopped before it had learned anything"
        elif found.dropped:
            why = "No line that was learned could be kept"
        return f"{why}, so {name} plays as {'it did before' if found.carries_on else '`bot` does'}."
    if not match:
        return f"{name} is the best so far, and has not been measured against `bot`."
    if match.win_rate is None or match.fair_share is None:
        return f"No game between {name} and `bot` finished, so it could not be measured."
    if not match.interval:
        games = plural(match.distinct_games, "different game")
        return f"{name} won {estimate(match, RATE)} against `bot`, but they played only {games}."
    (low, high), fair = match.interval, match.fair_share
    level, place = "a fair share is", place_taken(found.teams, found.house, found.players)
    if match.gain:  # the house is no equal, so `bot` was measured too, on the same seeds
        low, high = (fair + end for end in match.gain.interval or (0, 0))
        level = "`bot` wins"
    outcome = "beats" if low > fair else "loses to" if high < fair else "has no clear lead over"
    table = f" from {place}" if found.players > 2 or found.house or found.teams else ""
    ended = " of the games that end" if match.unfinished else ""
    return (
        f"{name} {outcome} `bot`: it wins {estimate(match, RATE)}{ended}{table}, "
        f"where {level} {rough(fair * 100)}%."
    )
