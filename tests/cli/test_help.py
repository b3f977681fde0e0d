import sys

import pytest
from helpers import movies
from typer.main import get_command

from moviesdsl.cli.main import app

COMMANDS = get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    assert f"Example: movies {name}" in COMMANDS[name].help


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
