"""What a change comes to, in a plain sentence."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.caveats import owning_to_guesses
from moviesdsl.experiments.digits import Style, counted, ordinal, rough, roughly
from moviesdsl.experiments.repeats import Repeats
from moviesdsl.experiments.results import Run
from moviesdsl.experiments.shape import MEASURES
from moviesdsl.experiments.sides import team_name
from moviesdsl.experiments.tally import ChangeTally

_ENOUGH_GAMES = 30  # with fewer, a few that happen to agree look like a certainty


def summary(first: Run, run: Run, change: ChangeTally, repeats: Sequence[Repeats]) -> str:
    """Gives the verdict on a run against the first, with whatever weakens it."""
    tracks = [(each.expression, run.style(each.kind)) for each in run.tracked]
    has_leader = not (first.shape.no_leader or run.shape.no_leader)
    # Where no one chooses, one game is all that the rules have, so it shows what they do.
    if any(each.are_replays and each.has_questions for each in repeats):
        sentence = _what_happened(change, tracks)
    else:
        sentence = verdict(change, run.trial.names, len(run.study.trials) - 1, tracks, has_leader)
    if any(each.are_few and (each.has_strategy or each.are_replays) for each in repeats):
        sentence = _owning_to_repeats(sentence, *repeats)
    return owning_to_guesses(sentence, [first, run])


def verdict(
    change: ChangeTally,
    names: Sequence[str],
    comparisons: int,
    tracks: Sequence[tuple[str, Style]] = (),
    has_leader: bool = True,
) -> str:
    """Says what clearly changed.

    Each claim allows for every seat, place and ruleset that might have shown it by luck.
    `tracks` are the tracked expressions, each with how it is printed.
    """
    if not change.unfinished.count:
        return "No games were played."
    shape = _shape(change, comparisons, has_leader)
    if change.turns.count and not change.differing and not shape:
        return "No change: every game came out the same."
    if change.turns.count < _ENOUGH_GAMES:
        parts = ["too few games finished under both to compare length or winners"]
    else:
        parts = [_length(change, comparisons), _winners(change, names, comparisons), *shape]
        parts += [
            _tracked(change, place, f"`{text}`", style, comparisons * len(tracks))
            for place, (text, style) in enumerate(tracks)
        ]
    if change.unfinished.count >= _ENOUGH_GAMES and change.unfinished.is_clear(comparisons):
        more = change.unfinished.total
        parts.append(f"{abs(more):,} {'more' if more > 0 else 'fewer'} are left unfinished")
    sentence = "; ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _what_happened(change: ChangeTally, tracks: Sequence[tuple[str, Style]]) -> str:
    """Stands in for a verdict where the games were replays, and so have no rates to compare."""
    if not change.turns.count:
        return "No game finished under both."
    parts = ["no change in length"]
    if turns := change.turns.mean:
        parts = [f"play ran {counted(abs(turns), 'turn')} {'longer' if turns > 0 else 'shorter'}"]
    parts.append("the winner changed" if change.new_winners else "no change in who won")
    for place, (text, style) in enumerate(tracks):
        sums = change.numbers.get(place)
        if sums and sums.mean and not sums.is_rate:
            parts.append(_higher_or_lower(f"`{text}`", sums.mean, style))
        elif (sums and sums.changed) or change.new_texts[place]:
            parts.append(f"`{text}` differs")
    return f"No verdict on the rules. With these players: {'; '.join(parts)}."


def _owning_to_repeats(sentence: str, before: Repeats, after: Repeats) -> str:
    """Adds to a finding how few different games it rests on."""
    if not before.has_questions and not after.has_questions:
        return sentence
    games = plural(before.distinct, "different game")
    return f"{sentence[:-1]}; but that is from {games} before, and {after.distinct:,} after."


def caution(first: Run, run: Run, change: ChangeTally) -> str | None:
    """Says why the verdict says little, if it does."""
    old = {(each.file, each.line) for each in first.fired}
    fired = [it.times for it in run.fired if it.in_variant and (it.file, it.line) not in old]
    games, times = change.unfinished.count, sum(fired)
    if not games:
        return None
    if fired and not times:
        return "What the variant adds never fired, so these games did not test it."
    cure = "too seldom to show what it does. Play more games, or make it happen more often."
    if fired and times < min(_ENOUGH_GAMES, games / 2):
        return (
            f"What the variant adds fired only {plural(times, 'time')} in {games:,} games: {cure}"
        )
    if 0 < change.differing < min(_ENOUGH_GAMES, games / 2):
        return f"It made a difference to only {change.differing} of {games:,} games: {cure}"
    return None


def _tracked(change: ChangeTally, place: int, name: str, style: Style, among: int) -> str:
    if place in change.new_texts:
        games = change.new_texts[place]
        return f"{name} differs in {plural(games, 'game')}" if games else f"no change in {name}"
    if place not in change.numbers:
        return f"{name} cannot be compared"
    sums = change.numbers[place]
    if not sums.is_clear(among):
        return _no_change(name, bool(sums.changed))
    gain = sums.mean or 0
    if sums.is_rate:
        return f"{name} holds in {_in_100(gain)}"
    return _higher_or_lower(name, gain, style)


def _no_change(what: str, is_unsure: bool) -> str:
    return f"no clear change in {what}" if is_unsure else f"no change in {what}"


def _higher_or_lower(name: str, gain: float, style: Style) -> str:
    return f"{name} is {roughly(abs(gain), style)} {'higher' if gain > 0 else 'lower'}"


def _in_100(gain: float) -> str:
    return f"{rough(abs(gain) * 100)} {'more' if gain > 0 else 'fewer'} games in 100"


def _length(change: ChangeTally, comparisons: int) -> str:
    if not change.turns.is_clear(comparisons):
        return _no_change("length", bool(change.turns.squares))
    turns = change.turns.mean or 0
    return f"games run {counted(abs(turns), 'turn')} {'longer' if turns > 0 else 'shorter'}"


def _shape(change: ChangeTally, comparisons: int, has_leader: bool) -> list[str]:
    return [
        each.change_in_words(sums.mean or 0)
        for each, sums in zip(MEASURES, change.shape, strict=True)
        if has_leader or not each.needs_leader
        if sums.count >= _ENOUGH_GAMES and sums.is_clear(len(MEASURES) * comparisons)
    ]


def _winners(change: ChangeTally, names: Sequence[str], comparisons: int) -> str:
    before, after, seats = change.before, change.after, len(names)
    by_seat, by_order = change.wins[:seats], change.wins[seats : 2 * seats]
    sides = [(f"{name} wins", sums) for name, sums in zip(names, by_seat, strict=True)]
    if change.teams:
        teams = (f"{team_name(names[seat] for seat in team)} win" for team in change.teams)
        sides[: after.guests] = zip(teams, change.wins[2 * seats :], strict=True)
    groups = [sides]
    # They are the same where the first seat always opens, and mean little between unlike tables.
    if by_order != by_seat and before.of_seats == after.of_seats:
        whose = "the team of " if after.teams else ""
        places = [(f"{whose}the {ordinal(n)} to play wins", it) for n, it in enumerate(by_order, 1)]
        groups.append(places if after.house else places[: after.count])
    # Of two sides, one gains just what the other loses: that is one chance of a fluke, not two.
    if before.count == after.count == 2 and before.house == after.house:
        groups = [group[:1] if len(group) == 2 else group for group in groups]
    looked_at = [each for group in groups for each in group]
    clear = [
        (who, sums.mean or 0)
        for who, sums in looked_at
        if sums.is_clear(len(looked_at) * comparisons)
    ]
    if not clear:
        is_unsure = any(sums.squares for _, sums in looked_at)
        return _no_change("which team wins" if change.teams else "who wins", is_unsure)
    return listing(
        f"{who} {_in_100(gain)}" for who, gain in sorted(clear, key=lambda each: -abs(each[1]))[:2]
    )
