"""What `movies learn` found: as the figures that `--json` prints, and as text."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.common.kinds import Sides
from moviesdsl.experiments.clock import clock_figures, clock_notes
from moviesdsl.experiments.digits import RATE, estimate, rough
from moviesdsl.experiments.figures import Figures
from moviesdsl.experiments.matches import Match
from moviesdsl.experiments.report import brackets, paragraphs
from moviesdsl.experiments.sides import place_taken, seating_figures
from moviesdsl.experiments.tutor import Measures, Tutor, has_learned
from moviesdsl.players.learning.lesson import STRATEGY


def lesson_figures(tutor: Tutor, measures: Measures | None) -> Figures:
    lesson, ruleset = tutor.lesson, tutor.rules.ruleset
    gains: list[Figures | None] = [None] * len(lesson.lines)
    if measures:
        gains = [_gain(measures.whole, lacking) for lacking in measures.without]
    taught = {line.question for line in lesson.lines}
    sides = ruleset.seating.sides(len(tutor.seats))
    found = {
        "title": " + ".join([ruleset.title, *ruleset.variants]),
        "set": tutor.rules.settings_shown(),
        "players": len(tutor.seats),
        **seating_figures(sides, [seat.name for seat in tutor.seats]),
        **clock_figures(tutor.rules),
        "seed": tutor.seed,
        "games": lesson.games,
        "interrupted": lesson.is_interrupted,
        "obstacle": lesson.obstacle or None,
        "carries_on": has_learned(tutor.rules),
        "against_bot": measures and _against_bot(measures, sides),
        "among_learners": _endings(measures.together) if measures and measures.together else None,
        "lines": [
            line._asdict() | {"gain": gain} for line, gain in zip(lesson.lines, gains, strict=True)
        ],
        "dropped": [each.line._asdict() | {"summary": each.sentence} for each in tutor.dropped],
        "questions": [
            each._asdict() | {"left_alone": each.left_alone or None, "learned": each.name in taught}
            for each in lesson.questions
        ],
        "habits": [] if tutor.dropped else lesson.habits,  # they tell of all the lines together
    }
    return found | {"summary": _summary(found) + _stalling(found["among_learners"])}


def _endings(match: Match) -> Figures:
    return {"games": len(match.shares), "unfinished": match.shares.count(None)}


def _stalling(table: Figures | None) -> str:
    if not table or not table["unfinished"]:
        return ""
    games, turns = plural(table["games"], "game"), plural(limits.TURNS, "turn")
    if table["unfinished"] == table["games"]:
        return f" At a table of learners, the game stalls: none of {games} had ended after {turns}."
    return (
        f" At a table of learners, {table['unfinished']:,} of {games} had not ended after {turns}."
    )


def _against_bot(measures: Measures, sides: Sides) -> Figures:
    match, usual = measures.whole, measures.usual
    return {
        **match.figures(),
        "games": len(match.shares),
        "fair_share": usual.wins.mean if usual else 1 / sides.count,
        **({"gain": _gain(match, usual)} if usual else {}),
    }


def _gain(whole: Match, lacking: Match | None) -> Figures | None:
    if lacking is None:
        return None
    gain = whole.gain_over(lacking)
    is_replayed = whole.repeats.are_replays and lacking.repeats.are_replays
    return {
        "win_rate": gain.mean,
        "interval": None if is_replayed else gain.interval(),
        "pairs": gain.count,
        "clear": not is_replayed and gain.is_clear(1),
    }


def _summary(found: Figures) -> str:
    name, match = f"`{STRATEGY}`", found["against_bot"]
    if found["obstacle"]:
        return str(found["obstacle"])
    if not found["lines"]:
        why = "Nothing better was found"
        if found["interrupted"]:
            why = "It was stopped before it had learned anything"
        elif found["dropped"]:
            why = "No line that was learned could be kept"
        return (
            f"{why}, so {name} plays as {'it did before' if found['carries_on'] else '`bot` does'}."
        )
    if not match:
        return f"{name} is the best so far, and has not been measured against `bot`."
    if match["win_rate"] is None or match["fair_share"] is None:
        return f"No game between {name} and `bot` finished, so it could not be measured."
    if not match["interval"]:
        games = plural(match["distinct_games"], "different game")
        return f"{name} won {estimate(match, RATE)} against `bot`, but they played only {games}."
    (low, high), fair = match["interval"], match["fair_share"]
    level, place = "a fair share is", place_taken(found, found["players"])
    if "house" in found:  # which is no equal, so `bot` was measured too, on the same seeds
        low, high = (fair + end for end in match["gain"]["interval"] or (0, 0))
        level = "`bot` wins"
    outcome = "beats" if low > fair else "loses to" if high < fair else "has no clear lead over"
    table = f" from {place}" * (found["players"] > 2 or "house" in found or "teams" in found)
    ended = " of the games that end" if match["unfinished"] else ""
    return (
        f"{name} {outcome} `bot`: it wins {estimate(match, RATE)}{ended}{table}, "
        f"where {level} {rough(fair * 100)}%."
    )


def lesson_report(found: Figures) -> str:
    heading = [found["summary"], *_method(found)]
    if found["carries_on"] and found["lines"]:
        heading.append(f"These lines go in front of those that `{STRATEGY}` already had.")
    lines = [text for line in found["lines"] for text in _line(line, bool(found["against_bot"]))]
    dropped = [each["summary"] for each in found["dropped"]]
    habits = ["At a table of learners:", *(f"  {habit}" for habit in found["habits"])]
    has_habits = found["habits"] and lines
    return paragraphs(
        heading,
        lines,
        _how_to_read(found["lines"]),
        habits if has_habits else [],
        dropped + _unchanged(found),
    )


def _method(found: Figures) -> list[str]:
    if found["obstacle"]:
        return []
    lines = [
        f"{found['title']} for {found['players']}: "
        f"learned in {plural(found['games'], 'game')}, seed {found['seed']}."
    ]
    if match := found["against_bot"]:
        taken = "all the seats of each team" if "teams" in found else "each seat"
        lines.append(f"Measured in {match['games']:,} other games, taking {taken} in turn.")
        if match["unfinished"]:
            lines.append(
                f"Unfinished after {limits.TURNS:,} turns, and left out of the figures: "
                f"{plural(match['unfinished'], 'game')}."
            )
        if match["repeats"]:
            lines.append(match["repeats"])
        lines += brackets([match])
    return lines + clock_notes([found])


def _line(line: Figures, is_measured: bool) -> list[str]:
    notes = [line["sentence"], *[_worth(line["gain"])] * is_measured]
    return [*line["text"].splitlines(), *(f"  # {note}" for note in notes)]


def _worth(gain: Figures | None) -> str:
    if gain is None:
        return "Not measured, since a rule fails without it."
    if gain["pairs"] < 2:
        return "Not measured, since too few games finished."
    size = estimate(gain, RATE, is_change=True)
    if not gain["interval"]:
        return f"In those few games: {size}."
    return f"Worth {size}." if gain["clear"] else f"No clear gain against `bot`: {size}."


def _how_to_read(lines: list[Figures]) -> list[str]:
    gains = [line["gain"] for line in lines if line["gain"] and line["gain"]["interval"]]
    notes = ["A line is worth the wins in 100 that are lost without it, on the same seeds."]
    if not all(gain["clear"] for gain in gains):
        notes.append(
            "One that gains nothing here may have been learned against its earlier selves."
        )
    return notes if gains else []


def _unchanged(found: Figures) -> list[str]:
    if found["obstacle"]:
        return []
    dropped = {each["question"] for each in found["dropped"]}
    left = [q for q in found["questions"] if not q["learned"] and q["name"] not in dropped]
    lines, yet = [], " yet" * found["interrupted"]
    for has_strategy, kept in ((True, "keeps `bot`'s line"), (False, "still guesses or passes")):
        kept = "answers as it did before" if found["carries_on"] else kept
        studied = (q for q in left if not q["left_alone"] and q["has_strategy"] == has_strategy)
        if names := listing(f"`{question['name']}`" for question in studied):
            lines.append(f"It found nothing better{yet} for {names}, and {kept}.")
    return lines + [
        f"It left `{question['name']}` alone: {question['left_alone'].rstrip('.')}."
        for question in left
        if question["left_alone"]
    ]
