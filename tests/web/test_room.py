"""The room's own rules, with no server."""

import json
import sys

import pytest
from evening import Evening
from helpers import ROOT, rules_from

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.loader import load
from moviesdsl.web import network
from moviesdsl.web.lobby import Lobby
from moviesdsl.web.requests import Refused


def test_speaking_up_holds_the_bots_until_the_offer_is_made_or_dropped():
    evening = Evening(load("official"), "Ann,bot,bot,bot")
    evening.do("Ann", "answer", passes=True)
    assert evening.table("")["doing"] == ["Ann is deciding whether to buy B5"]
    evening.do("Ann", "answer", draft={"answer": "yes"}, runs_on=False)
    evening.do("Ann", "speak-up", question="offer")
    assert (evening.question("Ann")["name"], evening.question("Ann")["isWanted"]) == ("offer", True)
    assert not any("Green throws" in line for line in evening.story("host"))
    with pytest.raises(Refused):
        evening.do("Ann", "speak-up", question="offer", speeches=0)
    evening.do("Ann", "answer", passes=True)
    assert any("Green throws" in line for line in evening.story("host"))


def test_one_who_has_the_floor_keeps_it_when_an_earlier_seat_speaks_up():
    evening = Evening(load("official"), "Ann,Bo,Cy,bot")
    evening.do("Cy", "speak-up", question="offer")
    evening.do("Ann", "answer", passes=True)
    stale = evening.table("Cy")["own"][0]["ticket"]
    evening.do("Bo", "speak-up", question="offer")
    assert evening.table("host")["awaited"] == ["Bo"]
    evening.do("Bo", "answer", passes=True)
    assert evening.question("Cy")["isWanted"]
    with pytest.raises(Refused):
        evening.do("Cy", "answer", passes=True, ticket=stale)


def test_one_refusal_or_a_new_answer_ends_a_request_to_undo():
    evening = Evening(load("official"), "Ann,Bo,Cy,bot")
    with pytest.raises(Illegal, match="no answer to take back"):
        evening.do("Ann", "undo")
    evening.do("Ann", "answer", passes=True)
    evening.do("Ann", "answer", draft={"answer": "yes"})
    story = evening.story("host")
    evening.do("Ann", "undo")
    evening.do("Ann", "consent", asker="Ann", agrees=True)
    evening.do("Bo", "consent", asker="Ann", agrees=True)
    assert evening.table("host")["undo"]["undecided"] == ["Cy"]
    evening.do("Cy", "consent", asker="Ann", agrees=False)
    assert evening.table("host")["undo"] is None and evening.story("host") == story
    evening.do("Ann", "undo")
    evening.do("Bo", "answer", passes=True)
    assert evening.table("host")["undo"] is None


def test_a_seat_goes_to_a_bot_and_back_and_the_terminal_carries_the_game_on(cli, tmp_path):
    evening = Evening(load("official-pitch"), "Ann,Bo,Cy", log=tmp_path / "game.json")
    evening.do("Cy", "answer", draft={"answer": {"Props": 7}})
    evening.do("host", "reseat", place=0, isPerson=False)
    assert evening.table("host")["awaited"] == ["Bo"] and not evening.table("Ann")["own"]
    evening.do("host", "reseat", place=0, isPerson=True)
    evening.do("Bo", "answer", draft={})
    assert evening.room.sitting.session.question.player.name == "Ann"
    evening.do("host", "stop", games=evening.room.games)

    story = cli("resume game.json --players bot,bot,bot").out
    assert "Cy's budget: Actors 0, Locations 0, Props 7" in story and "Finished after" in story
    assert evening.warnings == []


def test_a_game_begun_at_the_terminal_carries_on_at_the_table(cli, hosting):
    cli("play official --players bot,bot --seed 3 --max-turns 4 --log game.json")
    hosted = hosting("--resume", "game.json", "--players", "Red=human")
    red = hosted.phone(0)
    assert red.asked()["question"]["toPass"] == "Throw the dice"
    assert red.screen()["table"]["round"] == 3
    assert "movies host --resume game.json" in hosted.stop()


def test_an_outside_program_plays_one_game_and_no_request_starts_another(hosting):
    program = f"exec:{sys.executable} {ROOT / 'examples/outside_bot.py'}"
    hosted = hosting(str(ROOT / "examples/tic-tac-toe.rules"), "--players", f"bot,{program}")
    host = hosted.host()
    assert host.attempt("change-seat", place=0, kind=program)[0] == 400
    assert host.attempt("change-seat", place=1, name="Other")[0] == 400
    host.do("start", games=0)
    assert host.screen(lambda it: it["table"]["end"])["table"]["end"]["standings"]
    host.do("start", games=1)
    assert [seat["kind"] for seat in host.screen()["seats"]] == ["bot", "bot"]


SHAPES = """
game "Shapes"
players 1
ends when turn > 1
form order(player) gives slip:
    prompt "Well?"
    size: one of 1 to 3
    extras: several of [1, 1, 2, 3]
    tip: money from $0 to size * $100 in steps of $50
    require count(extras) <= size else "Too many extras."
    shown as "{size} with {extras} and {tip}"
phase play:
    let slip = ask current order
    say "{slip}"
"""


@pytest.mark.parametrize(
    ("draft", "outcome"),
    [
        ({"size": "2", "extras": ["1", "1"], "tip": "$150"}, "2 with 1 and 1 and $150"),
        ({}, "This one needs an answer."),
        ({"size": "4"}, "The size must be 1, 2 or 3."),
        ({"size": "1", "extras": ["1", "2"]}, "Too many extras."),
        ({"size": "3", "extras": ["2", "2"]}, "The extras must be any of"),
        ({"size": "3", "extras": "2"}, "The extras must be any of"),
        ({"size": "1", "tip": 150}, "The tip must be an amount from $0 to $100"),
        ({"size": "1", "tip": "-50"}, "The tip must be"),
        ({"size": "1", "tip": True}, "The tip must be"),
    ],
)
def test_a_draft_is_taken_as_it_is_or_refused(draft, outcome):
    evening = Evening(rules_from(SHAPES), "Ann")
    try:
        evening.do("Ann", "answer", draft=draft)
        said = evening.story("Ann")[0]
    except Illegal as illegal:
        said = str(illegal)
    assert said.startswith(outcome)


HIDDEN = """
game "Hidden"
players 2
ends when turn > 2
player has:
    secret code = 0
secret question pick(player):
    prompt "A code?"
    answer number from 1 to 9
phase play:
    current.code = ask current pick
    if current.code > 5:
        say "That is high." to current
        let high = ask current boast "Boast of a high one?"
    let ready = ask current ready "Ready?"
"""


def test_the_others_are_not_told_which_question_a_secret_led_to():
    seen = []
    for code in ("2", "8"):
        evening = Evening(rules_from(HIDDEN), "Ann,Bo")
        evening.do("Ann", "answer", draft={"answer": code})
        tables = [evening.table(device) for device in ("Bo", "host", "")]
        seen.append(json.dumps(tables).replace(evening.room.sitting.ticket("Bo"), ""))
    assert seen[0] == seen[1] and "That is high." in evening.story("Ann")


def test_real_cards_are_picked_from_the_whole_pack_whoever_holds_the_rest():
    evening = Evening(load(str(ROOT / "examples/whist.rules")), "Ann,Bo,Cy,Dee", real_dice=True)
    first = evening.table("Bo")["throw"]
    card = first["options"][3]["key"]
    evening.do("Ann", "enter", ticket=first["ticket"], outcome=card)
    second = evening.table("Bo")["throw"]
    assert second["options"] == first["options"] and not evening.table("")["throw"]["options"]
    with pytest.raises(Refused):
        evening.do("Bo", "enter", ticket=first["ticket"], outcome=first["options"][0]["key"])
    with pytest.raises(Illegal, match=r"^That will not do.$"):
        evening.do("Bo", "enter", ticket=second["ticket"], outcome=card)


def test_real_dice_lie_together_until_the_next_throw():
    evening = Evening(load("official"), "Ann,Bo", real_dice=True)

    def enter(*faces):
        for face in faces:
            evening.do("Bo", "enter", ticket=evening.table("Bo")["throw"]["ticket"], outcome=face)
        return [die["face"] for die in evening.table("host")["dice"]]

    assert enter("star", "1") == ["★", "1"]
    evening.do("Ann", "answer", passes=True)
    assert enter("2", "B") == ["2", "B"]


def test_a_rule_that_fails_stops_the_game_and_keeps_it():
    text = 'game "G"\nplayers 1\nends when turn > 9\nphase play:\n    say "{6 / (2 - turn)}"\n'
    evening = Evening(rules_from(text), "Ann")
    assert evening.table("Ann")["end"] == {
        "headline": "Unfinished after 1 turn.",
        "reason": "A rule has gone wrong, so the game cannot go on. The host can see which.",
        "standings": [],
        "teams": [],
    }
    assert "zero" in str(evening.warnings[0]) and evening.room.saved_at.exists()
    with pytest.raises(Refused):
        evening.do("Ann", "log")


def test_the_lobby_reads_nothing_outside_its_folder(tmp_path):
    folder, outside = tmp_path / "ours", tmp_path / "outside.rules"
    folder.mkdir()
    outside.write_text('variant "Private"\nextends "official"\nprivate words\n')
    (folder / "link.rules").symlink_to(outside)
    (folder / "reach.rules").write_text('variant "Reach"\nextends "../outside.rules"\n')
    lobby = Lobby(folder, None, None)
    for name in ("link.rules", "reach.rules"):
        lobby.choose("official", [name], {})
        assert "is outside this folder" in lobby.problem["text"]
        assert "private" not in json.dumps(lobby.for_host()).lower()
    for name in ("../outside.rules", str(outside)):
        with pytest.raises(Refused):
            lobby.choose("official", [name], {})


def test_the_lobby_refits_its_seats_and_explains_a_wrong_setting(tmp_path):
    lobby = Lobby(tmp_path, None, None)
    assert [seat.kind for seat in lobby.seats] == ["human", "human", "expert", "expert"]
    lobby.choose("official", ["big-board"], {"starting_cash": "lots"})
    assert lobby.problem["text"] == "Starting cash will not do."
    lobby.resize(6, set())
    lobby.change_seat(0, "Ann", "human")
    lobby.choose("official", [], {"starting_cash": "2m"})
    assert not lobby.problem and lobby.rules.settings_shown() == {"starting_cash": "$2,000,000"}
    assert [seat.name for seat in lobby.seats] == ["Ann", "Green", "Yellow", "Blue"]


def test_it_listens_on_this_machine_only_and_says_when_a_port_is_taken(cli):
    with network.listen(False, 0, 0) as taken:
        address, port = taken.getsockname()
        assert address == "127.0.0.1"
        assert "Something else is using it" in cli("host --no-open --port", port, status=1).err
        with network.listen(False, None, port) as other:
            assert other.getsockname()[1] != port
