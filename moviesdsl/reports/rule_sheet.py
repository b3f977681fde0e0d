"""The sheet of changed rules that a page opens with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from moviesdsl.engine.loader import Rules
from moviesdsl.experiments.study import Trial
from moviesdsl.reports.document import Blocks, Bullets, Verbatim, card, section


def trial_sheet(
    trials: Sequence[Trial], varied: Sequence[str] = (), tried: Blocks = None
) -> Blocks:
    """Leaves out what the bots learned, which is no rule, and a setting that had many values."""
    rules = []
    for trial in trials:
        files = trial.files[:-1] if trial.adaptation else trial.files
        settings = tuple(each for each in trial.settings if each[0] not in varied)
        rules.append(replace(trial, files=files, settings=settings).rules([]))
    return rule_sheet(rules, tried) or section("The rules", "Nothing is changed.")


def rule_sheet(rulesets: Iterable[Rules], tried: Blocks = None) -> Blocks:
    """Gives a house rule once, though several of the rulesets have it, and None if none is."""
    from moviesdsl.reports.rulebook.book import Chapter, changes  # only a page needs it

    chapters: list[Chapter] = []
    for rules in rulesets:
        chapters += [each for each in changes(rules).chapters if each not in chapters]
    cards = []
    for each in chapters:
        is_set = any(item.source == "--set" for item in each.items)
        title = "Changed for these games" if is_set else each.title
        items = [
            f"{it.text} Was: {it.was.rstrip('.')}." if it.was else it.text for it in each.items
        ]
        cards.append(card(Verbatim(title), Verbatim(each.about), Bullets([*map(Verbatim, items)])))
    if not (chapters or tried):
        return None
    return section("The rules", cards, tried, "Everything else is as usual.")
