"""Runs tests that are written in the rules language, with what they expect in comments.

    == its name      starts a case; indented lines right under it are the game's only turn
    -- variant       starts a file that extends the one above
    #> text          the next line said; `(Ann) text` if only Ann hears it
    #< Ann: text     the next answer typed; bots play a case that has none
    #! phrase        a mistake on this line, found by the checker
    #!! phrase       a mistake on this line, found in play
    #? phrase        a warning on this line
    #= Ann 1, Bo 2   everyone's place at the end

Ann, Bo and Cy play. Every case is also verified, and simulated, which must agree with play.
"""

import re
from contextlib import suppress

import pytest
from both_engines import compare_engines
from helpers import assert_simulated_as_played, functions_of, rules_from
from stepping import assert_stepped_as_played

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.parse_answer import read_answer
from moviesdsl.engine.core.verifier import verify
from moviesdsl.engine.machine.game import Game, Host
from moviesdsl.players.seats import bot_mind

NAMES = ["Ann", "Bo", "Cy"]
HEADING = 'game "Test"\nplayers 3\n'
_MARK = re.compile(r"#(>|<|!!|!|\?|=) ?(.*)")


class Script(Host):
    """Types the given answers, and keeps what is said before the result is announced."""

    def __init__(self, answers, kind):
        self.answers, self.said, self.game = list(answers), [], None
        self.mind = None if answers else bot_mind(kind)

    def answer(self, asked):
        if self.mind:
            return self.mind(asked)
        assert self.answers, f"{asked.player.name} is also asked: {asked.prompt}"
        name, _, typed = self.answers.pop(0).partition(":")
        assert asked.player.name == name
        return read_answer(asked, typed)

    def say(self, text, audience):
        if not self.game.ending:
            hearers = "" if audience is None else f"({', '.join(p.name for p in audience)}) "
            self.said.append(hearers + text)


def files_of(case, shared=""):
    base, *variants = case.lstrip("\n").split("-- variant\n")
    if base.startswith(" "):
        base = f"phase main once:\n{base}"
    variants = [f'variant "Twist {n}"\n{text}' for n, text in enumerate(variants, 1)]
    return [f"{HEADING}{base}\n{shared}", *variants]


def game_of(rules, answers=(), kind="bot", seed=0):
    host = Script(answers, kind)
    host.game = Game(rules.program(), NAMES, seed, host)
    return host.game


class _Stopped(Exception):
    pass


class _Stopping(Host):
    def answer(self, asked):
        self.asked = asked
        raise _Stopped


def asked_in(text):
    """The question `pick`, which the text declares, as Ann is asked it."""
    rules = rules_from(f"{HEADING}phase main once:\n    let it = ask current pick\n{text}")
    with suppress(_Stopped):
        Game(rules.program(), NAMES, 0, host := _Stopping()).play(1)
    return host.asked


def _check_every_way(rules, kind, seed=0):
    for function in functions_of(rules.program()):
        verify(function)
    players = ",".join(f"{name}={kind}" for name in NAMES)
    (way,) = compare_engines(rules, players, [abs(seed)], 100, listens=True)
    assert way != "python", "The native engine gave up."
    assert_stepped_as_played(rules, players, seed, 100)
    if way == "failed":  # it must fail with its narration left out too, and in the same words
        assert_simulated_as_played(rules, players, abs(seed), 100)


def said(case, shared="", seed=0):
    rules = rules_from(*files_of(case, shared))
    _check_every_way(rules, "bot", seed)
    game = game_of(rules, seed=seed)
    game.play(100)
    return game.host.said


def shown(expression, shared=""):
    (line,) = said(f'    let it = {expression}\n    say "{{it}}"', shared)
    return line


def _marks(files, sign):
    return [
        (f"test{number if len(files) > 1 else ''}.rules:{line}", found[2].rstrip())
        for number, text in enumerate(files, 1)
        for line, written in enumerate(text.splitlines(), 1)
        if (found := _MARK.search(written)) and found[1] == sign
    ]


def _assert_reported(diagnostics, expected):
    report = "\n".join(map(str, diagnostics))
    assert sorted(d.span.place for d in diagnostics) == sorted(p for p, _ in expected), report
    for place, phrase in expected:
        words = [f"{d.message} {d.cure}" for d in diagnostics if d.span.place == place]
        assert phrase in " ".join(words), report


def check(case, shared="", kind="bot"):
    files = files_of(case, shared)
    assert _MARK.search(case), "This case expects nothing."
    if refusals := _marks(files, "!"):
        with pytest.raises(Mistake) as caught:
            rules_from(*files)
        _assert_reported([d for d in caught.value.diagnostics if d.severity == "error"], refusals)
        return
    rules = rules_from(*files)
    _assert_reported(rules.warnings, _marks(files, "?"))
    answers = [text for _, text in _marks(files, "<")]
    _check_every_way(rules, kind)
    game = game_of(rules, answers, kind)
    if faults := _marks(files, "!!"):
        with pytest.raises(Mistake) as caught:
            game.play(100)
        _assert_reported(caught.value.diagnostics, faults)
        return
    result = game.play(100)
    assert game.host.said == [text for _, text in _marks(files, ">")], game.host.said
    assert game.host.answers == [], "Not every answer was asked for."
    assert result.status == "finished", result
    for _, places in _marks(files, "="):
        found = ", ".join(f"{name} {place}" for name, place in result.places.items())
        assert found == places, result


def cases(text):
    """Parametrises a test's `case` with each one in the text."""
    _, *parts = re.split(r"^== (.*)\n", text, flags=re.MULTILINE)
    return pytest.mark.parametrize("case", parts[1::2], ids=parts[::2])


def expressions(text):
    """Parametrises a test's `expression` and `expected` with each `expression => text` line."""
    rows = [[side.strip() for side in line.split("=>")] for line in text.strip().splitlines()]
    return pytest.mark.parametrize(("expression", "expected"), rows, ids=[row[0] for row in rows])
