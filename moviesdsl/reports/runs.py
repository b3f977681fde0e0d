"""What every report says of the runs behind it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.caveats import caveats, guesses
from moviesdsl.experiments.digits import RATE, estimate, number
from moviesdsl.experiments.named_figures import house_names
from moviesdsl.experiments.results import (
    Fired,
    Run,
    Share,
    Strength,
    Tracked,
    TrackedAmount,
    TrackedMean,
    TrackedValues,
)
from moviesdsl.reports.document import Blocks, Bullets, Paragraph, folded, only, warnings

ONLY_BOTS = only(
    "page", "The games were played by bots. People who bargain and bluff may play another game."
)
NOTES = "Notes for whoever wrote the rules"
_MOST_LISTED = 6


def cautions(runs: Sequence[Run]) -> list[Paragraph]:
    """Says what a reader should know before believing the findings."""
    sentences = caveats(runs)
    if runs[0].strength and runs[0].strength.settled is False:
        sentences.append("Two trainings of `best` disagree, so this is not settled. See below.")
    if runs[0].interrupted:
        sentences.append("The run was stopped early.")
    if unfinished := sum(run.unfinished for run in runs):
        games, turns = sum(run.games for run in runs), plural(runs[0].max_turns, "turn")
        example = f", such as seed {runs[0].unfinished_seed}" if len(runs) == 1 else ""
        sentences.append(
            f"Left out, since they had not ended after {turns}: "
            f"{unfinished:,} of {plural(games, 'game')}{example}."
        )
    return warnings(sentences)


def strength(found: Strength | None) -> Blocks:
    if not found:
        return None
    return Paragraph(found.summary, "warning" if found.settled is False else "plain", "The play")


def has_intervals(runs: Sequence[Run]) -> bool:
    return any(run.finished and not run.replayed for run in runs)


def games_played(runs: Sequence[Run]) -> Blocks:
    run, games = runs[0], plural(runs[0].games, "game")
    kinds = ", ".join(seat.kind for seat in run.guests)
    if names := house_names(runs):
        kinds += f"; for the house: {', '.join(names)}"
    opening = f"{games} of each on the same seeds" if runs[1:] else f"{run.title}: {games}"
    return [f"{opening}, seed {run.seed}; players: {kinds}.", ONLY_BOTS]


def fair_share_key(shares: Iterable[float | None]) -> Blocks:
    shown = listing(dict.fromkeys(f"{each:.0%}" for each in shares if each is not None), "or", 4)
    key = Paragraph(f"A dashed line marks a fair share of the wins: {shown}.", "note")
    return only("page", key if shown else None)


def commonest(shares: Sequence[Share]) -> str:
    return listing((f"{it.name} ({number(it.rate, RATE)})" for it in shares), most=_MOST_LISTED)


def tracked_line(tracked: Tracked, run: Run) -> str:
    name, kind = tracked.expression, run.style(tracked.printed_kind)
    match tracked:
        case TrackedValues(others=others):
            rest = f"; {plural(others, 'game')} had still others" if others else ""
            return f"{name}: {commonest(tracked.values)}{rest}"
        case TrackedAmount():
            least, most = number(tracked.min, kind), number(tracked.max, kind)
            return f"{name}: average {estimate(tracked, kind)}, least {least}, most {most}"
        case TrackedMean():
            return f"{name}: yes in {estimate(tracked, kind)}"
    return f"`{name}` has no meaning under these rules, so it is not measured."


def called(fired: Fired) -> str:
    return f"{fired.sort} `{fired.name}` ({fired.file}:{fired.line})"


def variants_firing(run: Run) -> list[str]:
    """Says how often each thing that a variant adds had an effect, the idle ones first."""
    own, lines = [each for each in run.fired if each.in_variant], []
    for each in sorted(own, key=lambda each: each.times > 0)[:_MOST_LISTED]:
        often = (
            f"fired {number(each.per_game)} times a game"
            if each.times * 10 >= run.games
            else f"fired {plural(each.times, 'time')} in all"
        )
        lines.append(f"The {called(each)} {often if each.times else 'never fired'}.")
    if len(own) > _MOST_LISTED:
        lines.append(f"--json counts {len(own) - _MOST_LISTED} more from the variants.")
    return lines


def never_fired(idle: Iterable[Fired], most: int) -> list[str]:
    names = listing(map(called, idle), most=most)
    return [f"Never fired: {names}."] if names else []


def silences(questions: dict[str, int]) -> list[str]:
    """Takes how often the bots guessed at each question."""
    asked = [f"`{name}` ({plural(n, 'time')})" for name, n in questions.items()]
    if not asked:
        return []
    return [
        f"The bots had no strategy for {listing(asked, most=_MOST_LISTED)}, "
        "so they passed or chose at random. People may play it differently."
    ]


def lessons(run: Run, lead: str = "", is_brief: bool = False) -> Blocks:
    """Says what the bots learned before they played. A page always has all of it."""
    if not (adapted := run.adapted):
        return None
    games, habits = plural(adapted.games, "game"), Bullets(adapted.habits)
    if adapted.obstacle:
        return Paragraph(f"The bots play as before. {adapted.obstacle}", lead=lead)
    if not adapted.lines:
        sentence = f"In {games} the bots found nothing better, and play as before."
        return [Paragraph(sentence, lead=lead), habits]
    advice = [f"`{line.question}`: {line.sentence}" for line in adapted.lines]
    return [
        Paragraph(f"The bots first learned these rules, in {games}.", lead=lead),
        habits,
        only("text", None if is_brief else ["What they learned:", Bullets(advice[:_MOST_LISTED])]),
        only("text", adapted.file and f"In full: {adapted.file}"),
        only("page", folded("What they learned", Bullets(advice))),
    ]


def resting_on_guesses(runs: Sequence[Run]) -> Blocks:
    """Gives the last sentence of a report whose figures rest on guesses, with the cure."""
    if not (guessed := listing(guesses(runs), most=_MOST_LISTED)):
        return None
    cure = "add --best, for players that train themselves"
    if runs[0].is_by_best:
        cure = "put --best in place of --players, for players that all train themselves"
    elif runs[0].has_bot:
        cure += "; or add --adapt, and the bots will learn the rules first"
    return only("text", f"These figures rest on guesses at {guessed}: {cure}.")
