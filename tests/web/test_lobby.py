"""The lobby needs no terminal."""

import os

import pytest
from evening import Evening
from plain_words import code_in

from moviesdsl.engine.loader import load
from moviesdsl.web.lobby import Lobby
from moviesdsl.web.requests import Refused

HOUSE = 'variant "{}"\nextends "official"\nsettings:\n    starting_cash = ${}\n'


def write(path, text):
    """A second save in one tick of the clock must still be seen."""
    before = path.stat().st_mtime if path.exists() else 0
    path.write_text(text, encoding="utf-8")
    os.utime(path, (before + 1, before + 1))


def setting(lobby, name):
    return next(it for it in lobby.for_host()["settings"] if it["name"] == name)


def test_it_sees_files_come_change_break_and_go(tmp_path):
    lobby, path = Lobby(tmp_path, None, None), tmp_path / "ours.rules"
    write(path, HOUSE.format("Ours", "5k"))
    lobby.refresh()
    assert "Ours" in [it["title"] for it in lobby.for_host()["variants"]]
    lobby.choose("official", ["ours.rules"], {})
    write(path, HOUSE.format("Ours", "7k"))
    lobby.refresh()
    assert setting(lobby, "starting_cash")["usual"] == "$7,000"
    write(path, HOUSE.format("Ours", "7k +"))
    lobby.refresh()
    assert lobby.problem["fixes"][0]["ticked"] == []
    path.unlink()
    lobby.refresh()
    assert not lobby.problem and lobby.for_host()["ticked"] == []


def test_each_cure_for_a_clash_works(tmp_path):
    for name, cash in (("rich", "2m"), ("poor", "1k")):
        write(tmp_path / f"{name}.rules", HOUSE.format(name.title(), cash))
    lobby = Lobby(tmp_path, None, None)
    lobby.choose("official", ["rich.rules", "poor.rules"], {})
    problem = lobby.problem
    assert code_in([problem["text"], problem["cure"]]) == [] and len(problem["fixes"]) >= 2
    for fix in problem["fixes"]:
        lobby.choose("official", fix["ticked"], fix["settings"])
        assert not lobby.problem, fix


@pytest.mark.parametrize(
    ("name", "typed"), [("starting_cash", "-5"), ("golden_suns", "-1"), ("golden_suns", "2.5")]
)
def test_a_setting_that_will_not_do_is_marked(tmp_path, name, typed):
    lobby = Lobby(tmp_path, None, None)
    lobby.choose("official", [], {name: typed})
    objection = setting(lobby, name)["objection"]
    assert lobby.problem and objection and code_in([objection]) == []


def test_a_setting_that_is_put_back_is_no_change(tmp_path):
    lobby = Lobby(tmp_path, None, None)
    lobby.choose("official", [], {"starting_cash": "1m", "diagonals": "no"})
    assert lobby.rules.settings_shown() == {}


@pytest.mark.parametrize("game", ["official", "official-pitch"])
def test_every_setting_is_explained(tmp_path, game):
    lobby = Lobby(tmp_path, None, None)
    lobby.choose(game, [], {})
    for house in lobby.for_host()["variants"]:
        lobby.choose(game, [house["name"]], {})
        assert [it["name"] for it in lobby.for_host()["settings"] if not it["about"]] == []


def test_a_typed_name_stays_and_a_bot_leaves_before_a_person(tmp_path):
    lobby = Lobby(tmp_path, None, None)
    lobby.choose("official-pitch", [], {})
    lobby.change_seat(1, "Bo", "bot")
    lobby.change_seat(0, "Ben", "human")
    lobby.change_seat(3, "Gran", "human")
    lobby.choose("official-pitch", ["soundtrack"], {})
    for count in (3, 2):
        lobby.resize(count, set())
    assert [tuple(it) for it in lobby.seats] == [("Ben", "human"), ("Gran", "human")]


def test_a_saved_game_is_carried_on_and_a_person_has_their_seat_for_the_next():
    evening = Evening(load("official"), "Ann,Bo")
    room = evening.room
    evening.do("Ann", "answer", passes=True)
    heading = evening.question("Ann")["heading"]
    evening.do("host", "stop", games=room.games)
    saved = room.saved_games.listed[0]
    assert len(room.lobby.for_host()["games"]) > 1
    with pytest.raises(Refused):
        evening.do("host", "carry-on", key="../elsewhere.json", games=room.games)
    evening.do("host", "carry-on", key=saved.key, games=room.games)
    assert evening.question("Ann")["heading"] == heading
    evening.do("host", "reseat", place=0, isPerson=False)
    evening.do("host", "stop", games=room.games)
    assert [it.kind for it in room.lobby.seats] == ["human", "human"]


def test_a_game_whose_rule_failed_goes_on_once_the_file_is_mended(hosting, tmp_path):
    text = 'game "G"\nplayers 1\nends when turn > 3\nphase play:\n    say "{6 / (2 - turn)}"\n'
    write(tmp_path / "g.rules", text)
    host = hosting("g.rules", "--players", "Ann").host()
    host.do("start", games=0)
    screen = host.screen(lambda it: it["host"]["fault"])
    assert screen["host"]["canMend"]
    write(tmp_path / "g.rules", text.replace("(2 - turn)", "max(1, 2 - turn)"))
    host.do("carry-on", games=screen["games"])
    ended = host.screen(lambda it: it["table"]["end"])
    assert ended["host"]["fault"] is None and len(ended["table"]["story"]) == 4
