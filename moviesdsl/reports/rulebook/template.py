"""A first variant for `movies new`: it runs as it is, and so does each example in it."""

from __future__ import annotations

from moviesdsl.common.kinds import MONEY, NOTHING
from moviesdsl.engine.loader import Rules
from moviesdsl.language.checker.typed import Routine
from moviesdsl.language.linker.stack import PRELUDE
from moviesdsl.language.linker.symbols import Symbol
from moviesdsl.language.syntax.scanner import in_quotes
from moviesdsl.reports.rulebook.sentences import Sentences


def first_variant(title: str, file_name: str, base: str, rules: Rules) -> str:
    sentences, for_bots = Sentences(rules), rules.ruleset.only_for_bots
    known: list[tuple[Symbol, Routine]] = [
        (symbol, routine)
        for symbol in rules.linked.of_sort("setting", "cost", "value", "rule")
        if (routine := sentences.routine(symbol)) and routine not in for_bots
    ]
    numbers = [
        (s, r)
        for s, r in known
        if r.kind.is_number and s.sort != "rule" and r.span.source.name != PRELUDE
    ]
    examples = []
    for sort in ("setting", "cost"):
        for symbol, _ in [(s, r) for s, r in numbers if s.sort == sort and sentences.figure(s)][:1]:
            examples.append(
                (
                    f"Change a {sort}. This is what it is now.",
                    f"{sort}s:\n    {symbol.name} = {sentences.figure_as_written(symbol)}",
                )
            )
    varying = [
        (s, r)
        for s, r in numbers
        if s.sort != "setting" and not sentences.figure(s) and r.parameters
    ]
    for symbol, _ in (sorted(varying, key=lambda pair: pair[0].sort) or numbers)[:1]:
        examples.append(
            (
                "Adjust a number, but only sometimes.",
                f'modifiers:\n    "Late doubles": {symbol.name} *= 2 when round > 5',
            )
        )
    hookable = [
        r for s, r in known if s.sort == "rule" and any(p.name == "player" for p in r.parameters)
    ]
    rule = max(
        hookable,
        key=lambda rule: (
            rule.span.source.name != PRELUDE,
            rule.kind == NOTHING,
            min(2, len(rule.parameters)),
        ),
    )
    examples.append(
        (
            "Keep count of something, and score it.",
            _counter(rule, any(line.kind == MONEY for line in rules.ruleset.scoring)),
        )
    )
    examples.append(("End the game sooner. The scores decide who wins.", "ends when round > 20"))
    lines = [
        f"variant {in_quotes(title)}",
        '    "Say in a sentence what your house rule does."',
        f"extends {in_quotes(base)}",
        "",
        "## A sentence in quotes, indented under any line, goes in the rulebook in its place.",
        "## Lines that start with # do nothing. To use an example, remove the single # and the",
        "## space from the start of each of its lines.",
        f"##   movies play {file_name}",
        f"##   movies rules {file_name} --names      (lists all that you can change)",
    ]
    for about, example in examples:
        lines += ["", f"## {about}", *(f"# {line}" for line in example.splitlines())]
    return "\n".join(lines) + "\n"


def _counter(rule: Routine, scores_money: bool) -> str:
    return (
        "player has:\n    gold_stars = 0\n"
        f"after {rule.name}:\n    player.gold_stars += 1\n"
        '    say "{player} gets a gold star."\n'
        f"scoring:\n    gold_stars: player.gold_stars{' * $10,000' if scores_money else ''}"
    )
