from pathlib import Path

import pytest

SHOP = """\
game "Shop"
players 2
settings:
    shelf = 1
player has:
    spent = 0
question want(player, item: number):
    prompt "Buy item {item}?"
question burn(player, item: number):
    prompt "Burn item {item}?"
optional question shout(player):
    prompt "Shout?"
rule visit(player):
    if ask player want(shelf):
        player.spent += 1
        say "{player} buys."
phase play:
    visit(current)
ends when turn > 2
scoring:
    spent: player.spent
"""


def variant(text, base="bids"):
    Path("other.rules").write_text(f'extends "{base}.rules"\n{text}\n')


def test_the_first_difference_is_named_and_the_game_goes_on(cli, whole):
    before = whole.read_bytes()
    done = cli("replay whole.json --set bonus=10")
    assert done.status == 1 and whole.read_bytes() == before
    assert "first goes differently in turn 1.\n  Ann.points is 11, not 1.\n" in done.out
    assert (
        "Under these rules: Finished after 2 turns. Won by Bo. Scores: Ann 24, Bo 26." in done.out
    )
    assert "As it was played:  Finished after 2 turns. Won by Bo. Scores: Ann 4, Bo 6." in done.out


@pytest.mark.parametrize("option", ["--rules", "--with"])
def test_a_later_difference_under_a_variant(cli, whole, option):
    variant("after take_turn:\n    if turn == 2:\n        seats[1].points += 5")
    report = cli("replay whole.json --json", option, "other.rules").json
    assert report["difference"]["turn"] == 2
    assert "Ann.points is 9, not 4." in report["difference"]["what"]
    assert (report["winners"], report["original"]["winners"]) == (["Ann"], ["Bo"])
    assert cli("replay whole.json --until 1", option, "other.rules").status == 0


@pytest.mark.parametrize("change", ["--set most=8", "--rules bids.rules", "--with other.rules"])
def test_rules_that_change_nothing_in_this_game(cli, whole, change):
    variant('after take_turn:\n    say "Only words."')
    done = cli(f"replay whole.json {change}")
    assert done.status == 0 and "The game goes the same way." in done.out


@pytest.mark.parametrize(
    ("change", "status", "turns", "why"),
    [
        ("most=3", "unfinished", 1, "Bo's answer to `bid`, 4, is no longer legal."),
        ("rounds=1", "finished", 1, "The game ends here."),
        ("rounds=3", "unfinished", 2, "The game does not end here."),
    ],
)
def test_it_goes_on_only_while_the_answers_fit(cli, whole, change, status, turns, why):
    report = cli("replay whole.json --json --set", change).json
    assert (report["status"], report["turns"]) == (status, turns)
    assert why in " ".join(report["difference"]["what"])


@pytest.fixture
def shop(cli):
    Path("shop.rules").write_text(SHOP)
    done = cli("play shop.rules --players Ann,Bo --log shop.json", typed="yes\nyes\n")
    assert done.status == 0, done.err


@pytest.mark.parametrize(
    ("asking", "why"),
    [
        ("player burn(shelf)", "Ann is asked `burn`"),
        ("player want(shelf + 1)", "Buy item 2?"),
        ("left_of(player) want(shelf)", "Bo is asked `want`"),
    ],
    ids=["another question", "about something else", "to someone else"],
)
def test_an_answer_is_never_fed_to_a_different_question(cli, shop, asking, why):
    asking = asking.replace("left_of(player)", "other")
    variant(
        "instead of visit:\n    let other = first(others(player))\n"
        f"    if ask {asking}:\n        other.spent += 1",
        "shop",
    )
    done = cli("replay shop.json --json --with other.rules")
    assert why in done.json["stopped_because"]
    assert (done.json["turns"], done.json["scores"]) == (0, {"Ann": 0, "Bo": 0})


def test_a_new_optional_question_is_passed(cli, shop):
    variant("before visit:\n    if ask player shout:\n        player.spent += 9", "shop")
    report = cli("replay shop.json --json --with other.rules").json
    assert (report["difference"], report["scores"]) == (None, {"Ann": 1, "Bo": 1})


def test_a_question_that_is_no_longer_asked_is_named(cli, shop):
    variant("instead of visit:\n    player.spent += 1", "shop")
    report = cli("replay shop.json --json --with other.rules").json
    assert report["difference"]["what"] == ["Ann is not asked `want`, and had answered yes."]
    assert report["status"] == "finished"


@pytest.mark.parametrize(("rule", "when"), [("setup", "The set-up"), ("take_turn", "Ann's turn")])
def test_an_outcome_that_the_log_lacks_is_never_made_up(cli, whole, rule, when):
    variant(f'after {rule}:\n    let extra = roll d20\n    say "{{extra}}"')
    report = cli("replay whole.json --json --with other.rules").json
    assert report["stopped_because"].startswith(f"{when} needs an outcome of `d20`")


def test_rules_for_another_game(cli, whole):
    assert "no answer to" in cli("replay whole.json --rules pig.rules").out
    cli("play bids.rules --players 3 --log three.json")
    done = cli("replay three.json --rules pig.rules")
    assert done.status == 1 and "Pig is for 2 players, not 3" in done.err


def test_as_keeps_other_seats_answers_out_of_the_report(cli):
    cli("play bids.rules --players Ann,Bo --log game.json", typed="7\n")
    assert ", 7, " in cli("replay game.json --set most=3").out
    assert "7" not in cli("replay game.json --set most=3 --as Bo").out


def test_a_real_game_at_another_price(cli):
    kept = Path(__file__).parent / "format-1/official-unfinished.json"
    difference = cli("replay --json --set card_price=25k", kept).json["difference"]
    assert difference["what"][0].endswith(".cash is $975,000, not $990,000.")
