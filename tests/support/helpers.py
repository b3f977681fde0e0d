"""What many tests need: rules from a string, a finished game, and the command line."""

import io
import os
import re
import subprocess
import sys
from contextlib import chdir
from functools import cache
from pathlib import Path
from textwrap import dedent
from unittest.mock import patch

import pytest

from moviesdsl.cli.main import app
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.core.effects import reachable
from moviesdsl.engine.loader import RuleFile, Setting, check_files, gather, load
from moviesdsl.engine.machine.game import Game
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.seats import Seated, bot_mind, read_seats

ROOT = Path(__file__).parents[2]
RULESETS = sorted([*ROOT.glob("rulesets/**/*.rules"), *ROOT.glob("examples/**/*.rules")])


@cache
def _loaded(path):
    return load(str(path))


def shared_rules(name):
    """One of RULESETS, by path or name. Tests share it, and so what it has compiled."""
    return _loaded(next(path for path in RULESETS if name in (path, path.stem)))


def rules_from(*texts, on=None, **settings):
    """Each text extends the one before it, and the first extends `on`, a shipped ruleset."""
    files = gather([(on, None)], ROOT) if on else []
    for number, text in enumerate(texts, 1):
        bases = (len(files) - 1,) if files else ()
        name = "test.rules" if len(texts) == 1 else f"test{number}.rules"
        files.append(RuleFile(name, dedent(text).lstrip("\n"), bases))
    return check_files(files, [Setting.of(name, str(value)) for name, value in settings.items()])


def mistake_in(*texts, on=None):
    """The message for rules that are refused, or that go wrong when bots play them."""
    with pytest.raises(Mistake) as caught:
        play(rules_from(*texts, on=on))
    return str(caught.value)


class Listener(Seated):
    def __init__(self, minds):
        super().__init__(minds)
        self.said = []

    def say(self, text, audience):
        if audience is None:
            self.said.append(text)


def new_game(rules, players=None, seed=0, host=Listener):
    program = rules.program()
    seats = read_seats(players, program)
    names = [seat.name for seat in seats]
    return Game(program, names, seed, host([bot_mind(seat.kind) for seat in seats]))


def play(rules, players=None, seed=0, max_turns=10_000):
    """The result, and the public transcript as a list of lines."""
    game = new_game(rules, players, seed)
    return game.play(max_turns), game.host.said


def simulated(rules, players=None, seeds=range(1), max_turns=10_000, engine="native"):
    """The outcomes, as `movies simulate` gets them."""
    runner = Runner(rules, read_seats(players, rules.ruleset), max_turns, engine=engine)
    runner.play_all(seeds, outcomes := runner.new_outcomes())
    return list(outcomes.games())


def assert_simulated_as_played(rules, players=None, seed=0, max_turns=10_000):
    """They give the same result, or fail with the same message."""

    def played():
        game = new_game(rules, players, seed)
        result, table = game.play(max_turns), game.table
        winners = tuple(player.seat - 1 for player in table.winners if result.ending)
        return result.ending, result.turns, winners, tuple(result.scores.values())

    def unwatched():
        (game,) = simulated(rules, players, range(seed, seed + 1), max_turns)
        return game.ending, game.turns, game.winners, game.scores

    found = []
    for way in (played, unwatched):
        try:
            found.append(way())
        except Mistake as slip:
            found.append(str(slip))
    assert found[0] == found[1], found


def functions_of(program):
    """All that a game can run, before any pass."""
    lines = ("prompt", "wait", "bots_pass", "objection", "describe", "explain", "meanwhile")
    roots = [*program.entry_points, *(each.function for each in program.snippets.values())]
    for question in program.questions:
        roots += [*question.answering, *(getattr(question, line) for line in lines)]
    for panel in program.panels:
        roots += [panel.rows, panel.applies, panel.colour]
        roots += [part for column in panel.columns for part in (column.value, column.applies)]
    return reachable(filter(None, roots))


def without_prose(path):
    """The lines of a rule file that are not blank, and are not only there to be read."""
    prose = r'how to play:\n(?: +.*\n)+|^ +(?:".*"(?: \[.*\])?|(?:explain|meanwhile) .*)\n'
    return [it for it in re.sub(prose, "", path.read_text("utf-8"), flags=re.M).splitlines() if it]


def python_of(program):
    """The source of all that a game can run."""
    for function in functions_of(program):
        program.runnable.code(function)
    return "\n".join(program.runnable.sources.values())


def state(holder, name):
    """What the table, a player or a space has under this name."""
    return getattr(holder, next(slot.attribute for slot in holder.slots if slot.name == name))


def movies(*arguments, typed="", cwd=None, **environment):
    """Run the real command in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-m", "moviesdsl", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd or ROOT,
        env=os.environ | environment,
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def movies_here(*arguments, typed="", cwd=None):
    """As `movies`, but in this process, which is far quicker."""
    words, out, err = [*map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        chdir(cwd or ROOT),
        patch.multiple(sys, stdin=io.StringIO(typed), stdout=out, stderr=err),
        pytest.raises(SystemExit) as leaving,
    ):
        app(words, prog_name="movies")
    return subprocess.CompletedProcess(words, leaving.value.code, out.getvalue(), err.getvalue())


def assert_example_prints(heading, capsys, monkeypatch):
    """Runs an example of the guide to training agents."""
    section = (ROOT / "docs/guides/agents.md").read_text("utf-8").partition(f"## {heading}")[2]
    _, code, _, printed, *_ = section.split("```")
    monkeypatch.chdir(ROOT)
    exec(code.removeprefix("python"), {})
    assert capsys.readouterr().out == printed.removeprefix("text\n")
