"""Several people at one keyboard, in a game where it is a secret who acts."""

import pytest
from helpers import rules_from

from moviesdsl.cli.terminal import plain_lines
from moviesdsl.cli.terminal.front import Quit
from moviesdsl.cli.terminal.run_game import run_game
from moviesdsl.play.session.autosave import Autosave
from moviesdsl.play.session.session import new_log
from moviesdsl.players.seats import read_seats

SPY = """
game "Spy"
players 3
table has:
    secret spy: player = random(players)
    secret target = 0
secret question rob(player):
    prompt "Whom?"
    answer number from 1 to 3
phase night once:
    say "You are the spy." to spy
    target = ask spy rob
phase day:
    if ask player walk "Walk?": say "{player} walks."
"""


class Keyboard(plain_lines.PlainLines):
    """Notes what is shown while everyone is looking."""

    is_shared = True

    def __init__(self, lines):
        super().__init__(["Ann", "Bo", "Cy"], False)
        self.lines, self.in_the_open = lines, []

    def show(self, text, end=""):
        if self._looking is None and text.strip():
            self.in_the_open.append(text)

    def read(self, prompt):
        self.show(prompt.text)
        if not (prompt.asked or "agree" in prompt.text):
            return ""
        if not self.lines:
            raise Quit
        return self.lines.pop(0)


@pytest.fixture
def played(monkeypatch):
    def play(seed, *lines):
        rules, front = rules_from(SPY), Keyboard(list(lines))
        monkeypatch.setattr(plain_lines, "tell", front.show)
        log = new_log(rules, read_seats("Ann,Bo,Cy", rules.ruleset), seed)
        outcome = run_game(rules, log, front, Autosave(None, log, "", pytest.fail), 99, 1)
        return outcome.log.entries, front.in_the_open

    return play


def test_the_open_screen_is_the_same_whoever_is_the_spy(played):
    seen = {entries[0]["outcome"]: shown for entries, shown in (played(n, "2") for n in range(8))}
    assert len(seen) == 3 and seen["Ann"] == seen["Bo"] == seen["Cy"]
    assert "Only Cy should look. Press Enter when ready." in seen["Ann"]


@pytest.mark.parametrize(("reply", "walks"), [("no", 3), ("", 3), ("y", 0)])
def test_an_undo_that_takes_others_turns_with_it_asks_first(played, reply, walks):
    entries, shown = played(1, "2", "yes", "yes", "yes", "undo", reply)
    assert any(line.startswith("The game goes back 3 turns.") for line in shown)
    assert sum(entry.get("question") == "walk" for entry in entries) == walks
