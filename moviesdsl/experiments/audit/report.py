"""An audit's figures and sentences as a page of text."""

from __future__ import annotations

from moviesdsl.experiments.audit.sentences import Figures, win_rate
from moviesdsl.experiments.digits import columns
from moviesdsl.experiments.report import BRACKETS, caveats, paragraphs, tracked_line
from moviesdsl.experiments.sides import place_taken

FAILS = "makes a rule fail, or a turn endless"


def audit_report(audit: Figures) -> str:
    kind, skill = audit["players"][0], audit["skill"]
    ladder = [
        [f"  `{rung['player']}` among `{rung['against']}`", win_rate(rung)]
        for rung in (skill["ladder"] if skill else [])
    ]
    heading = [f"{audit['title']}: {setting(audit)}", *audit["method"]]
    if shown_choices(audit):
        heading.append(BRACKETS)
    return paragraphs(
        [audit["summary"]],
        heading,
        _loophole_lines("Loopholes", audit["loopholes"]),
        *(_choice_lines(choice, kind) for choice in shown_choices(audit)),
        _loophole_lines(weak_spots_title(kind), audit["bot_weaknesses"]),
        [each["summary"] for each in audit["strategies"]],
        [audit["stalls"]["summary"]],
        [skill["summary"], *columns(ladder)] if skill else [],
        tracked_lines(audit),
    )


def tracked_lines(audit: Figures) -> list[str]:
    """Of the first games, which were played as `simulate` would."""
    run = audit["run"]
    lines = [tracked_line(each, run) for each in run["tracked"]]
    return lines and lines + [it for it in caveats([run]) if it not in audit["method"]]


def setting(audit: Figures) -> str:
    players = audit["players"]
    return f"{place_taken(audit, len(players))} at a table of `{players[0]}`, seed {audit['seed']}"


def weak_spots_title(kind: str) -> str:
    return f"Ways to beat `{kind}`"


def shown_choices(audit: Figures) -> list[Figures]:
    """An obstacle is the same for them all, and is said once."""
    return [] if audit["obstacle"] else list(audit["choices"])


def ways_of(choice: Figures, kind: str) -> list[tuple[str, Figures]]:
    """Each way of answering, with its wins. There are none to show if nothing is clear."""
    if not choice["best"] or choice["verdict"] == "unclear":
        return []
    best = "the best found" if choice["best"]["lines"] else f"answer as `{kind}` does"
    return [(best, choice["best"]), *((way["answer"], way) for way in choice["restrictions"])]


def best_lines(choice: Figures) -> list[Figures]:
    """Unless the verdict has said it all."""
    lines: list[Figures] = (
        choice["best"]["lines"] if choice["verdict"] != "unclear" and choice["best"] else []
    )
    return lines if choice["verdict"] == "depends" or len(lines) > 1 else []


def _advice(lines: list[Figures]) -> list[str]:
    return [f"  - {line['sentence']}" for line in lines]


def _choice_lines(choice: Figures, kind: str) -> list[str]:
    place = f" ({choice['file']}:{choice['line']})" * choice["in_variant"]
    rows = [
        [f"  {words}", FAILS if way.get("fails") else win_rate(way)]
        for words, way in ways_of(choice, kind)
    ]
    advice = _advice(best_lines(choice))
    opening = f"`{choice['question']}`{place}: {choice['summary']}"
    return [opening, *columns(rows), *["  The best found:"] * bool(advice), *advice]


def _loophole_lines(heading: str, found: list[Figures]) -> list[str]:
    lines = [heading] * bool(found)
    for each in found:
        lines += [each["summary"], *_advice(each["lines"])]
        lines += [f"  To watch it: {each['command']}"] * bool(each["command"])
    return lines
