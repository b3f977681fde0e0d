import json

import pytest
from firefox import ENTER, launched

pytestmark = pytest.mark.slow
BACKSPACE = "\ue003"


@pytest.fixture
def firefox(installed, tmp_path_factory):
    with launched(installed("firefox", "firefox-esr"), tmp_path_factory.mktemp("profile")) as it:
        yield it
    assert it.errors == []


def test_an_evening_from_the_lobby_to_the_scores(hosting, firefox, player_script, cli):
    arguments = "--players", "Red,Green,Dee=bot", "--seed", "5", "--log", "game.json"
    hosted = hosting("official", "--set", "rent=2m", *arguments)
    tv = firefox.page(hosted.host_address, 1280, 720)
    ann, bo = phones = [firefox.page(hosted.address, 500, 740) for _ in range(2)]
    for seat, (phone, name) in enumerate(zip(phones, ("Ann", "Bo"), strict=True), 1):
        phone.type(f'.take[data-key="{seat}"]', ENTER)
        phone.type(".own-seat input", BACKSPACE * 5 + name + ENTER)
        tv.wait_for(f"document.querySelectorAll('.seat input')[{seat - 1}]?.value === '{name}'")
    assert "Throw two dice" in ann.text(".quick")
    tv.press("Start the game")

    ann.press("Make an offer")
    ann.type('[data-option="Bo"]', ENTER)
    ann.type("[data-key=cash_given] input", "15k")
    ann.wait_for("document.querySelector('[data-key=cash_given] input').value === '15k'")
    ann.reload()
    ann.wait_for("document.querySelector('[data-key=cash_given] input')?.value === '15k'")
    ann.type("[type=submit]", ENTER)
    assert "Ann pays you $15,000" in bo.text("[data-question=accept] .option")

    for seed, phone in enumerate(phones, 1):
        phone.evaluate(f"({player_script})({seed})")
    ends = {page.text("#end h2") for page in (tv, *phones)}
    (winner,) = json.loads(cli("replay game.json --json").out)["winners"]
    assert ends == {f"{winner} wins."}
