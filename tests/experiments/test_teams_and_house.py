"""Every command that measures, on tiny games with teams or a house seat."""

import csv
from pathlib import Path
from textwrap import dedent

import pytest
from helpers import Listener, new_game, play, rules_from, simulated

from moviesdsl.experiments.review import reviewer as reviewing
from moviesdsl.players import search

# Keeping makes a seat the top scorer, but giving is worth more to its team.
GIVING = """
    game "Giving"
    players 4
    seats "Ann", "Bo", "Cy", "Di"
    teams 2
    settings:
        laps = 1
    player has:
        points = 0
    phase play:
        if round == 1:
            if ask player keep "Keep it?":
                player.points += 10
            else:
                first(partners(player)).points += 13
            player.points += roll d6
    ends when round > laps
    scoring:
        points: player.points
    strategy bot:
        keep: yes
"""
# The house calls a bird at random, and whoever repeats it wins.
ECHO = """
    game "Echo"
    players 1
    seats "Ann"
    house seat caller plays random
    choice bird: owl, wren, lark, crow, gull, swan
    player has:
        points = 0
    phase play once:
        let called = ask caller call one of bird "Which?"
        let echoed = ask first(seats) echo one of bird "It was {called}. Which?"
        first(seats).points = 1 if echoed == called else -1
    scoring:
        points: player.points
"""
# Scores are fixed: Ann 1, Bo 2, Cy 3 and Di 4, but that Ann leads alone until round 2.
FIXED = """
    game "Fixed"
    players 2 to 6
    seats "Ann", "Bo", "Cy", "Di"
    settings:
        bonus = 0
    player has:
        points = 0
    phase play:
        if round == 2: player.points = player.seat + (bonus if player.seat == 1 else 0)
        if turn == 1: player.points = 1
    ends when round > 2
    scoring:
        points: player.points
"""
# The house wins 5 games in 6 against those who do not `dodge`, and 3 in 6 against one who does.
ODDS = """
    game "Odds"
    players 1 to 2
    house seat casino
    player has:
        points = 0
    phase play once:
        for guest in players - [casino]:
            guest.points = roll d6 + (2 if ask guest dodge "Dodge?" else 0)
        casino.points = 5 if ask casino cheat "Cheat?" else 0
    scoring:
        points: 2 * player.points + (1 if player == casino else 0)
    strategy bot:
        dodge: no
        cheat: yes
"""
FEW = "--engine python --jobs 1 --seed 1 --games 30"


@pytest.fixture(autouse=True)
def rule_files(tmp_path):
    variant = 'variant "{}"\nextends "fixed.rules"\n{}'.format
    files = {"giving": GIVING, "fixed": FIXED, "odds": ODDS, "echo": ECHO}
    files |= {"pairs": variant("Pairs", "teams 2"), "trios": variant("Trios", "teams 3")}
    files |= {"bank": variant("Bank", "house seat bank"), "rival": variant("R", "house seat rival")}
    for name, text in files.items():
        (tmp_path / f"{name}.rules").write_text(dedent(text))


def rates(sides):
    return {side["name"]: side["win_rate"] for side in sides}


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 100)
    monkeypatch.setitem(reviewing.BUDGET, "native", 2_000_000)


class Noting(Listener):
    def answer(self, asked):
        self.said.append((asked.player.name, answer := super().answer(asked)))
        return answer


@pytest.mark.parametrize("laps", [1, 1000], ids=["played out", "cut short"])
def test_search_gives_up_its_own_lead_for_the_team(laps):
    game = new_game(rules_from(GIVING, laps=laps), "search,bot,bot,bot", host=Noting)
    game.run(1)
    assert game.host.said[0] == ("Ann", False)


def test_search_hears_what_the_house_has_said():
    rules = rules_from(ECHO)
    assert [play(rules, "search", seed)[0].winners for seed in range(6)] == [["Ann"]] * 6


def test_search_does_not_hear_what_the_house_said_in_secret():
    rules = rules_from(ECHO.replace("ask caller", "ask caller secret").replace("{called}", "?"))
    assert ["Caller"] in [play(rules, "search", seed)[0].winners for seed in range(6)]


@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_team_and_each_of_its_members_has_the_whole_win(figures, engine):
    found = figures(f"simulate pairs.rules {FEW} --engine {engine}")
    assert rates(found["teams"]) == {"Ann and Cy": 0, "Bo and Di": 1}
    assert rates(found["seats"]) == {"Ann": 0, "Bo": 1, "Cy": 0, "Di": 1}
    assert [team["score"]["mean"] for team in found["teams"]] == [4, 6]
    assert (found["shared_wins"], found["fair_share"]) == (0, 0.5)
    # Ann's team leads, then Bo's after turn 6, Ann's after turn 7 and Bo's after the last.
    shape = [found["shape"][key]["mean"] for key in ("comebacks", "decided", "lead_changes")]
    assert shape == [1, 1, 3]


def test_a_team_that_ties_with_the_house_has_half_the_win(figures):
    Path("tie.rules").write_text('variant "Tie"\nscoring:\n  more: 1 if player.seat == 5 else 0')
    found = figures(f"simulate pairs.rules --with bank.rules --with tie.rules {FEW}")
    assert [*rates(found["seats"]).values()] == [0, 0.5, 0, 0.5, 0.5]
    assert (found["shared_wins"], found["fair_share"]) == (30, 0.25)


def test_teams_are_compared_with_the_same_seats_playing_alone(run, figures):
    assert (
        "No change in how long games take, or in which team wins"
        in run(f"compare fixed.rules pairs.rules {FEW}").stdout
    )
    shown = run(f"sweep pairs.rules --vary bonus=0,3 {FEW} --html page.html").stdout
    assert "Ann and Cy win 100 games in 100 instead of 0" in shown and "Ann wins" not in shown
    assert "fair share of the wins: 50%." in Path("page.html").read_text()
    runs = figures(f"compare pairs.rules trios.rules {FEW}")["runs"]
    assert [len(each["seats"]) for each in runs] == [6, 6]
    assert [team["plays_together"] for team in runs[0]["teams"]] == [True] * 2 + [False] * 3


def test_rules_with_different_houses_or_none_are_compared(run, figures):
    compare = f"compare bank.rules fixed.rules rival.rules {FEW} --players 2"
    bank, _, rival = figures(f"{compare} --csv rows.csv --html page.html")["runs"]
    assert (bank["seats"][2]["kind"], bank["fair_share"]) == ("house", 0)
    assert rates(rival["change"]["seats"]) == {"Ann": 0, "Bo": 0, "Rival": 1}
    assert rival["change"]["winner_changed"] == 30
    rows = [*csv.DictReader(Path("rows.csv").read_text().splitlines())][:3]
    assert [(it["winners"], it["Bank score"], it["Rival score"]) for it in rows] == [
        ("Bank", "3", ""),
        ("Bo", "", ""),
        ("Rival", "", "3"),
    ]
    assert "Bo wins 100 games in 100 instead of 0" in run(compare).stdout.replace(";", ".")


def test_charts_show_teams_and_the_house(run, monkeypatch):
    from moviesdsl.reports.draw import picture

    drawn = []
    monkeypatch.setattr(picture, "save_picture", lambda it, _: drawn.append(picture.picture(it)))
    run(f"compare pairs.rules bank.rules {FEW} --plot chart.png")
    (axes,) = (it for it in drawn[0].axes if it.get_title().startswith("Wins by team"))
    labels = [label.get_text() for label in axes.get_xticklabels()]
    assert labels == ["Ann and Cy", "Bo and Di", "Bank (house)"]


def test_a_teams_wins_can_be_aimed_at(figures):
    tune = f"tune pairs.rules --vary bonus=0:4 {FEW} --games 2"
    assert figures(tune, "--aim", "Ann and Cy win=50%")["value"] == 2


def test_learning_gives_up_a_seats_own_lead_for_the_team(figures):
    found = figures("learn giving.rules --out l.rules --games 6000 --seed 1 --jobs 1")
    assert [line["text"] for line in found["lines"]] == ["keep: no"]
    assert found["questions"][0]["asked"] == 1 and "from one team of 2" in found["summary"]
    # Both partners give, which is worth 6. One alone would be worth 3, and win about 8 games in 10.
    assert found["against_bot"]["win_rate"] > 0.9 and found["against_bot"]["fair_share"] == 0.5


def test_learning_against_the_house_is_measured_beside_bot(figures):
    found = figures("learn odds.rules --out l.rules --players 1 --games 6000 --seed 1 --jobs 1")
    assert [line["text"] for line in found["lines"]] == ["dodge: yes"]
    match = found["against_bot"]
    assert (match["fair_share"], match["win_rate"]) == pytest.approx((1 / 6, 1 / 2), abs=0.04)
    assert found["summary"].startswith("`learned` beats `bot`")


def test_an_audit_judges_for_the_team(figures):
    audit = figures("audit giving.rules --games 200 --seed 1 --jobs 1")
    assert (audit["choices"][0]["verdict"], audit["fair_share"]) == ("never", 0.5)
    assert "Ann=loophole,Bo=bot,Cy=loophole,Di=bot" in audit["loopholes"][0]["command"]


def test_an_audit_does_not_take_the_house_for_an_equal(figures):
    audit = figures("audit odds.rules --games 200 --seed 1 --jobs 1")
    assert audit["fair_share"] == pytest.approx((1 - 25 / 36) / 2, abs=0.03)
    assert [choice["verdict"] for choice in audit["choices"]] == ["always", "unasked"]


def test_a_review_goes_by_teams(run, figures):
    run("play giving.rules --players bot,bot,bot,bot --seed 1 --log game.json")
    found = figures("review game.json --jobs 1 --html page.html")
    first, last = ([it["mean"] for it in found["chances"][n]["seats"]] for n in (0, -1))
    assert first == pytest.approx([0.5] * 4, abs=0.06) and sum(last) == 2
    assert found["players"][0]["mistakes"][0]["better"] == "no"
    assert "Ann and Cy's chance" in Path("page.html").read_text()


def test_a_review_hears_what_the_house_has_said(run, figures):
    said = run("play echo.rules --players random --seed 0 --log game.json").stdout
    found = figures("review game.json --jobs 1")
    assert "Caller wins." in said and found["seats"][1] == {"name": "Caller", "kind": "house"}
    (mistake,) = found["players"][0]["mistakes"]
    assert mistake["better_chance"] == 1 and f"It was {mistake['better']}." in mistake["prompt"]


def test_the_shipped_partners_never_try_to_rob_each_other():
    watched = """
        variant "Watched"
        ends "robbery" when has_robbed
        table has:
            has_robbed = no
        before propose when deal.other in partners(player):
            has_robbed = team_gain(player, deal.other, deal.cards_given, deal.cards_asked) < $0
                or has_robbed
        before take_over when space.owner in partners(player): has_robbed = yes
        before pay_debt when creditor in partners(player): has_robbed = yes
    """
    games = simulated(rules_from(watched, on="partners"), "expert,bot,expert,bot", range(20))
    assert {game.ending for game in games} <= {"one team left", "Last one standing"}
