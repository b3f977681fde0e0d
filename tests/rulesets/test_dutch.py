"""`dutch`, which also shows that all of the table's own words can be replaced."""

import io
import json
from pathlib import Path

import pytest
from dutch import GAME, SCRIPT, foreign_words, rules
from helpers import play

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_typed
from moviesdsl.engine.loader import RuleFile, Setting, check_files, load
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.outside import request
from moviesdsl.players.seats import Seat
from moviesdsl.reports.rulebook.words import every_line


@pytest.fixture
def typing(cli, monkeypatch):
    def run(words, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        done = cli(words)
        return done.err + done.out

    return run


def test_it_has_every_line_and_the_same_games():
    official = load("official")
    listed = RuleFile("all.rules", every_line(official, ["official"]), (0,))
    offered = check_files([*official.files, listed]).checker.rewordings.in_force
    translated = rules().checker.rewordings.in_force
    assert set(translated) == set(offered)
    same = {key for key, line in translated.items() if line.replacement.key == key}
    assert same == {"Team", "Menu", "bot", "{name} is {value}"}
    seats = "Ann=bot,Bo=random,Cy=expert"
    assert play(rules(), seats, seed=1)[0] == play(official, seats, seed=1)[0]


def test_a_whole_piped_game_shows_no_english(typing):
    lines = [typed for typed, _ in SCRIPT if typed]  # there are no pauses
    shown = typing(" ".join(GAME), *lines, *["1"] * 60)
    assert [wanted for _, wanted in SCRIPT if wanted not in shown] == []
    assert "Bo is de Koning van Hollywood!" in shown
    assert not foreign_words(shown)
    assert foreign_words(f"{shown} That will not do.") >= {"that", "will", "not"}


def test_real_dice_steps_and_the_other_commands_show_no_english(typing):
    shown = typing(
        "play dutch --players Ann,Bo --dice ask",
        *("7", "kijk", "ster", "1", "bod stappen", "x", "5k", "annuleer", "2", "terug", "2", "b"),
        *("verloop", "bord", "tempo", "tempo 0,5", "waarom stand", "waarom huur", "waarom hur"),
        *("ja", "koude soep", "stop"),
    )
    for wanted in ("Het kan 1, 2", "Gevraagd geld?", "opnieuw ingevoerd", "Bedoel je `huur`?"):
        assert wanted in shown
    assert "Ann koopt B2 voor $10,000: Koude Soep" in shown
    assert foreign_words(shown) == {"hur"}


def test_an_english_game_can_be_replayed_and_resumed_in_dutch(typing):
    typing("play official --players Ann,Bo --seed 5 --log en.json", "n", "Ann: undo", "y", "y")
    replayed = typing("replay en.json --with dutch")
    assert "Ann koopt B1 voor $10,000: Vos en Viool" in replayed
    assert "Het spel verloopt hetzelfde." in replayed
    resumed = typing("resume en.json --with dutch --log nl.json", "ja", "verloop")
    assert resumed.count("Terug: Ann neemt een antwoord terug") == 2
    assert not foreign_words(replayed + resumed + typing("replay nl.json"))

    typing("resume en.json", "yes")
    english, dutch = (
        [each for each in json.loads(Path(name).read_text("utf-8"))["entries"] if "say" not in each]
        for name in ("en.json", "nl.json")
    )
    assert english == dutch
    assert "The game goes the same way." in typing("replay nl.json --rules official")


def test_json_keeps_the_usual_words(cli):
    cli("play dutch --players 2 --seed 1 --max-turns 4 --log game.json -q")
    done = cli("replay game.json --json --until 4 --why", "kaartprijs Rood A1")
    assert json.loads(done.out)["why"][0] == "card_price(Rood, A1) is $10,000"
    done = cli("replay game.json --json --set card_price=1", status=1)
    assert ", not $" in json.loads(done.out)["difference"]["what"][0]


def test_a_program_is_told_what_to_answer_in_the_usual_words():
    told = []
    for name in ("official", "dutch"):
        each = load(name, settings=[Setting.of("starting_cash", "30k")])
        session = Session(each, new_log(each, [Seat("Ann", "human"), Seat("Bo", "human")], 5))
        session.advance()
        told.append({})
        while (asked := session.question) and "sell" not in told[-1]:
            with pytest.raises(Illegal) as refusal:
                read_typed(asked, "zzz")
            message = request(asked)
            told[-1][asked.question.name] = (
                *(message[key] for key in ("options", "how", "example")),
                str(refusal.value),
            )
            session.give(asked.player.name, asked.seat_answer("bot"))
    assert told[0] == told[1]
    assert {"sell", "offer", "want_card"} <= set(told[0])
