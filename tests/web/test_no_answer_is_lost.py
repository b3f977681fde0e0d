"""What someone has answered stands, or they are told why not."""

import json

import pytest
from evening import Evening
from helpers import movies_here, rules_from

from moviesdsl.common.diagnostics import mistake
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.play.logs import log_file, saving
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.replay import replay
from moviesdsl.web import saved_seats, screens
from moviesdsl.web.requests import Refused, Request

AUCTION = """
game "Auction"
players 3
optional question heckle(player):
    prompt "Heckle?"
question bid(player):
    prompt "How much?"
    answer number from 0 to 999
phase selling:
    for each in players:
        if ask each heckle: say "{each} heckles."
    let bids = ask all players bid
    say "{bids}"
ends when turn > 3
"""


def bid(evening, **bids):
    for name, amount in bids.items():
        evening.do(name, "answer", draft={"answer": amount})


def agree(evening, asker, *others):
    evening.do(asker, "undo")
    request = evening.table("host")["undo"]
    for name in others:
        evening.do(name, "consent", asker=asker, agrees=True)
    return request


def screen(evening, device):
    return screens.screen(evening.room, Request(device, {}))


# ---- Sealed answers


@pytest.mark.parametrize("first", ["Ann", "Bo"])
def test_a_sealed_answer_stands_when_someone_speaks_up(first):
    evening = Evening(rules_from(AUCTION), "Ann,Bo,Cy")
    bid(evening, **{first: 7})
    evening.do("Cy", "speak-up", question="heckle")
    assert evening.table(first)["own"][0]["hasSealed"]
    bid(evening, **{name: 1 for name in ("Ann", "Bo", "Cy") if name != first})
    evening.do("Cy", "answer", draft={"answer": "yes"})
    assert f"{first} 7" in evening.story("host")[0] and evening.story("host")[1] == "Cy heckles."


@pytest.mark.parametrize(("changer", "other"), [("Ann", "Cy"), ("Ann", "Bo"), ("Bo", "Ann")])
def test_any_seat_changes_a_sealed_answer_freely_and_the_others_stand(changer, other, tmp_path):
    rules, (last,) = rules_from(AUCTION), {"Ann", "Bo", "Cy"} - {changer, other}
    evening = Evening(rules, "Ann,Bo,Cy", log=tmp_path / "game.json")
    bid(evening, **{other: 7, changer: 8})
    ticket = evening.table(last)["own"][0]["ticket"]
    evening.do(changer, "undo")
    assert evening.table("host")["undo"] is None
    assert set(evening.table("host")["awaited"]) == {changer, last}

    # A crash just now would lose nothing either.
    saved = read_saved(tmp_path / "game.json")
    kept = {it.seat: it.answer for it in saved_seats.read(tmp_path / "game.json", 5).ahead}
    kept |= {it["seat"]: it["answer"] for it in saved.entries if it.get("question") == "bid"}
    assert kept == {other: "7"}

    evening.do(last, "answer", draft={"answer": 1}, ticket=ticket)
    bid(evening, **{changer: 9})
    bids = {changer: 9, other: 7, last: 1}
    assert evening.story("host") == [", ".join(f"{it} {bids[it]}" for it in sorted(bids))]


def test_a_sealed_answer_stands_when_the_game_goes_on_at_the_terminal(tmp_path):
    evening = Evening(rules_from(AUCTION), "Ann,Bo,Cy", log=tmp_path / "game.json")
    bid(evening, Cy=7)
    evening.room.close()
    for typed, told in (("1\n2\n", "Ann 1, Bo 2, Cy 7"), ("3\n4\n5\n", "Ann 3, Bo 4, Cy 5")):
        assert told in movies_here("resume", "game.json", typed=typed, cwd=tmp_path).stdout


@pytest.mark.parametrize(("asker", "story"), [("Ann", ["Cy heckles."]), ("Cy", [])])
def test_speaking_up_outlives_anothers_undo_and_goes_with_ones_own(asker, story):
    evening = Evening(rules_from(AUCTION), "Ann,Bo,Cy")
    bid(evening, Ann=1, Bo=2, Cy=3)
    bid(evening, Bo=4)
    evening.do("Cy", "speak-up", question="heckle")
    if asker == "Ann":
        agree(evening, "Ann", "Bo", "Cy")
        bid(evening, Bo=2)
    else:
        assert agree(evening, "Cy") is None  # no one has to allow it
    bid(evening, Ann=1, Cy=3)
    if evening.question("Cy")["name"] == "heckle":
        evening.do("Cy", "answer", draft={"answer": "yes"})
    assert [line for line in evening.story("host") if "heckles" in line] == story


def test_an_undone_accusation_is_put_again_and_the_next_caller_keeps_the_floor():
    accusing = AUCTION.replace('"Heckle?"', '"Whom?"\n    answer one of 1 to 3')
    accusing = accusing.replace("if ask each heckle:", "if (ask each heckle) > 0:")
    evening = Evening(rules_from(accusing), "Ann,Bo,Cy")
    for name in ("Bo", "Ann"):
        evening.do(name, "speak-up", question="heckle")
    evening.do("Ann", "answer", draft={"answer": "1"})
    agree(evening, "Ann", "Bo", "Cy")
    for name in ("Ann", "Bo"):
        assert evening.question(name)["name"] == "heckle"
        evening.do(name, "answer", draft={"answer": "2"})


# ---- Undo

TOLL = """
game "Toll"
players 2
player has:
    cash = $10
optional question haggle(player):
    prompt "Haggle?"
    wait "Enter to pay." when yes
    button "Pay"
phase opening once:
    say "Welcome."
    first(seats).cash += ask first(seats) start one of [$1, $2] "How much?"
phase paying:
    {move}
    say "{player} pays in turn {turn}."
ends when turn > 9
"""
MOVES = {
    "a button that passes": ("if ask player haggle: stop", "answer", {"passes": True}),
    "a wait": ('wait "Pay." for player', "go-on", {}),
    "a way out called pass": (
        'let n = ask player raise number from 1 to 50 or "pass" "Raise?"',
        "answer",
        {"passes": True},
    ),
}


@pytest.mark.parametrize("is_resumed", [False, True])
@pytest.mark.parametrize("kind", MOVES)
def test_undo_takes_back_the_last_button_and_says_what_will_go(kind, is_resumed):
    move, action, body = MOVES[kind]
    rules = rules_from(TOLL.replace("{move}", move))
    evening = Evening(rules, "Ann,Bo")
    evening.do("Ann", "answer", draft={"answer": "$2"})
    for name in ("Ann", "Bo") * 2:
        evening.do(name, action, **body)
    if is_resumed:
        evening = Evening(rules, "Ann,Bo", so_far=evening.room.sitting.session.log())
        evening.do("Ann", "story")
    told = evening.story("host")
    for turn in (4, 2):  # and a second undo goes on from the first
        request = agree(evening, "Ann", "Bo")
        assert request["howFar"].startswith("The game goes back 2 turns.")
        assert request["said"] == [f"Ann pays in turn {turn}.", f"Bo pays in turn {turn + 1}."]
        assert evening.table("host")["awaited"] == ["Ann"]
        assert [it for it in evening.story("host") if "Undo" not in it] == told[: turn - 1]
    evening.do("Ann", action, **body)
    assert evening.story("host")[-1] == "Ann pays in turn 2."
    assert not replay(evening.room.sitting.close(), rules=rules).note


def test_undo_after_going_bankrupt_comes_back_to_that_button():
    evening = Evening(rules_from(on="official", starting_cash=20_000), "Ann,Bo,bot", seed=14)
    while (seat := evening.table("host")["awaited"][0]) and not evening.table("host")["out"]:
        asked = evening.room.sitting.asked[seat]
        before, button = evening.story("host"), asked.button
        evening.room.sitting.give(seat, evening.room.sitting.session.hint(seat))
        evening.do(seat, "story")
        if button == "Go bankrupt":
            break
    assert button == "Go bankrupt"
    agree(evening, seat, *{"Ann", "Bo"} - {seat})
    assert evening.question(seat)["toPass"] == "Go bankrupt"
    assert evening.story("host") == [*before, f"Undo: {seat} takes back a move."]


# ---- Rules that fail when they are only looked at

FRAGILE = """
game "Fragile"
players 2
question share(player):
    prompt "Among how many?"
    answer number from 0 to {most}
    require 60 / (answer - 4) < 50 else "Too few."
phase sharing:
    let n = ask player share
strategy bot:
    share: [2, 3][turn + 2]
ends when turn > 3
"""


@pytest.mark.parametrize("most", [5, 500])
def test_an_answer_that_a_rule_fails_on_is_objected_to_and_play_goes_on(most):
    evening = Evening(rules_from(FRAGILE.format(most=most)), "Ann,Bo")
    reason = "The rules cannot work that answer out. Try another."
    assert evening.do("Ann", "preview", draft={"answer": "4"})["objection"] == reason
    with pytest.raises(Illegal, match=reason):
        bid(evening, Ann="4")
    with pytest.raises(Illegal, match="cannot be worked out"):
        evening.do("Ann", "hint")
    bid(evening, Ann="3")
    assert evening.table("host")["awaited"] == ["Bo"]
    assert ["zero" in str(each) for each in evening.warnings] == [True, False]


# ---- Saving


@pytest.fixture
def disk(monkeypatch):
    """Nothing can be written in these folders."""
    closed, write, append = set(), log_file.write_safely, log_file.LogFile.append

    def guarded_write(path, text):
        if path.resolve().parent in closed:
            raise mistake(None, f"I could not save {path}: Permission denied.")
        write(path, text)

    def guarded_append(self, *arguments):
        if self.path.resolve().parent in closed:
            raise PermissionError
        append(self, *arguments)

    monkeypatch.setattr(log_file, "write_safely", guarded_write)
    monkeypatch.setattr(log_file.LogFile, "append", guarded_append)
    return closed


def bids_in(log):
    return [it["answer"] for it in log.entries if it.get("question") == "bid"]


def test_every_page_says_when_saving_fails_and_it_is_tried_again(disk, tmp_path):
    evening = Evening(rules_from(AUCTION), "Ann,Bo,Cy")
    path = evening.room.saved_at
    assert not screen(evening, "Ann")["isUnsaved"]
    with pytest.raises(Refused):
        evening.do("host", "log")
    disk.add(path.parent)
    bid(evening, Ann=1, Bo=2, Cy=3)
    assert all(screen(evening, device)["isUnsaved"] for device in ("Ann", "host", ""))

    with pytest.raises(Refused):
        evening.do("Ann", "log")
    (rescued := tmp_path / "rescued.json").write_text(evening.do("host", "log")["text"], "utf-8")
    assert bids_in(read_saved(rescued)) == ["1", "2", "3"] and replay(read_saved(rescued))

    disk.clear()
    evening.room.save_again()
    assert not screen(evening, "Ann")["isUnsaved"] and len(bids_in(read_saved(path))) == 3
    bid(evening, Ann=4)
    assert len(bids_in(read_saved(path))) == 4


def test_a_sealed_answer_that_cannot_be_noted_counts_as_unsaved(monkeypatch):
    evening = Evening(rules_from(AUCTION), "Ann,Bo,Cy")
    with monkeypatch.context() as patch:
        patch.setattr(saved_seats, "replace_file", lambda *_: open("/", "xb"))  # noqa: SIM115
        bid(evening, Cy=3)
        assert screen(evening, "Bo")["isUnsaved"]
    evening.room.keep()
    assert not screen(evening, "Bo")["isUnsaved"]
    assert saved_seats.read(evening.room.saved_at, 5).ahead[0].answer == "3"


def test_a_game_that_stops_unsaved_is_kept_where_it_was_started(disk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    evening = Evening(rules_from(AUCTION), "Ann,Bo,Cy")
    disk.add(evening.room.saved_at.parent)
    bid(evening, Ann=1, Bo=2, Cy=3)
    evening.room.close()
    assert evening.room.saved_at.resolve().parent == tmp_path
    assert bids_in(read_saved(evening.room.saved_at)) == ["1", "2", "3"]


def test_a_log_that_could_not_be_written_says_where_its_game_went_on(disk, tmp_path):
    evening = Evening(rules_from(AUCTION), "Ann,Bo,Cy", log=tmp_path / "game.json")
    disk.add(tmp_path)
    bid(evening, Ann=1, Bo=2, Cy=3)
    evening.room.close()
    disk.clear()
    sequel = evening.room.saved_at
    assert sequel.parent == saving.data_folder() and saving.last_unfinished() == sequel
    told = movies_here("resume", "game.json", cwd=tmp_path).stderr
    assert f"This is an old copy: the game was carried on in {sequel}." in told


def test_resume_finds_a_game_that_had_to_leave_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    evening, folder = Evening(rules_from(AUCTION), "Ann,Bo,Cy"), saving.data_folder()
    bid(evening, Cy=3)
    folder.rename("away")
    folder.touch()
    evening.do("Cy", "undo")
    bid(evening, Cy=4)
    evening.room.close()
    folder.unlink()
    (tmp_path / "away").rename(folder)
    assert saving.last_unfinished() == evening.room.saved_at.resolve()
    assert "Ann 1, Bo 2, Cy 4" in movies_here("resume", typed="1\n2\n", cwd=tmp_path).stdout


def test_a_log_says_where_it_was_carried_on_until_it_is_played_on_itself(tmp_path, hosting):
    def run(words):
        return movies_here(*words.split(), cwd=tmp_path).stderr

    run("play official --players bot,bot --seed 1 --max-turns 2 --log first.json")
    assert "old copy" not in run("resume first.json --max-turns 4 --log second.json")
    run("resume second.json --max-turns 6 --log third.json")
    hosted = hosting("--resume", "second.json", "--players", "Red=human", "--log", "hosted.json")
    assert "movies host --resume" in hosted.host().screen()["host"]["notice"]
    assert "third.json" in hosted.stop()
    assert "hosted.json" in run("resume first.json --max-turns 3")
    assert "old copy" not in run("resume first.json --max-turns 4")
    assert json.loads((tmp_path / "first.json").read_text("utf-8"))["result"]["turns"] == 4
