import re
import subprocess
import sys

import pytest
from helpers import ROOT, movies
from typer.testing import CliRunner

from moviesdsl.cli.command import load_command
from moviesdsl.cli.main import SUMMARIES, app

COMMANDS = {name: load_command(name) for name in SUMMARIES}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    assert f"Example: movies {name}" in COMMANDS[name].help


@pytest.mark.parametrize("name", COMMANDS)
def test_help_names_every_option_and_nothing_of_python(name):
    shown = CliRunner().invoke(app, [name, "--help"], catch_exceptions=False).stdout
    assert not re.search(r"\[\[|[{}<>]|\bNone\b", shown)
    assert all(each.opts[0] in shown or each.metavar in shown for each in COMMANDS[name].params)


def test_the_list_of_commands_is_whole_and_cuts_no_line_short():
    shown = " ".join(CliRunner().invoke(app, ["--help"]).stdout.split())
    assert all(f"{name} {summary}" in shown for name, summary in SUMMARIES.items())
    files = {path.stem for path in (ROOT / "moviesdsl/cli/commands").glob("[!_]*.py")}
    assert files == set(SUMMARIES)


def test_only_the_command_that_runs_is_loaded():
    code = """import sys
from moviesdsl.cli.main import app
app(["check", "official"], standalone_mode=False)
print(*(name for name in sys.modules if ".commands." in name or ".experiments" in name))"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "moviesdsl.cli.commands.check"


def test_help_shows_what_may_be_left_out():
    shown = " ".join(CliRunner().invoke(app, ["play", "--help"], prog_name="movies").stdout.split())
    assert shown.startswith("Usage: movies play [OPTIONS] [RULES] ")
    assert "RULES A .rules file, or a name" in shown
    assert "after this many turns. If left out, 10,000." in shown


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ("simulate official --games lots", "a whole number from 1 to 1,000,000,000,000"),
        ("simulate official --jobs 0", "a whole number from 1 to 1,024"),
        ("play official --seed 1.5", "a whole number from -9,"),
        ("play official --max-turns -1", "a whole number of 0 or more"),
        ("replay game.json --until end", "a whole number of 0 or more"),
        ("play official --pace nan", "a number of seconds from 0 to 60"),
        ("resume --bot-timeout soon", "a number of seconds from 0.01 to 86,400"),
        ("simulate official --engine fast", "`native` or `python`"),
        ("play official --dice real", "`ask` or `seed`"),
    ],
)
def test_a_wrong_value_is_refused_in_plain_words(typed, cure):
    *_, option, value = words = typed.split()
    done = CliRunner().invoke(app, words, catch_exceptions=False)
    assert done.exit_code == 2
    assert f"'{option}': `{value}` will not do. Give {cure}" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="this speaks bash's protocol")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("movies si", ["simulate"]),
        ("movies play off", ["official", "official-pitch"]),
        ("movies play official --with ja", ["jackpot"]),
        ("movies check examples/p", ["examples/pig.rules"]),
    ],
)
def test_shell_completion(typed, offered):
    place = str(len(typed.split()) - 1)
    done = movies(_MOVIES_COMPLETE="complete_bash", COMP_WORDS=typed, COMP_CWORD=place)
    assert done.stdout.split() == offered
