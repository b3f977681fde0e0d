"""A number typed at a menu is the choice with that number, or else a question."""

from helpers import movies_here

RULES = """game "Coins"
players 1
phase main once:
    let got = ask player take one of ["3 crowns", "a ring", "12 pence", "a map"] "Which?"
    say "Took {got}."
"""


def typing(tmp_path, *lines):
    (tmp_path / "coins.rules").write_text(RULES)
    typed = "".join(f"{line}\n" for line in lines)
    return movies_here("play", "coins.rules", "--players", "Ann", typed=typed, cwd=tmp_path)


def test_a_number_that_also_begins_a_name_is_asked_about(tmp_path):
    done = typing(tmp_path, "3", "12 p")
    assert "could be 12 pence, which is number 3 in the list, or 3 crowns" in done.stderr
    assert "Took 12 pence." in done.stdout


def test_an_amount_is_not_a_place_in_the_list(tmp_path):
    assert "Took a map." in typing(tmp_path, "$2", "+2", "4").stdout


def test_a_number_is_not_the_beginning_of_a_longer_one(tmp_path):
    assert "Took 3 crowns." in typing(tmp_path, "1").stdout
