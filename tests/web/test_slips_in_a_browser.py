"""What is typed, chosen or scrolled outlasts updates and reloads, and a slip costs nothing."""

import pytest
from pressing import press, question, told

pytestmark = pytest.mark.slow
TV = (1280, 720)
CLIFF = """\
game "Cliff"
players 2
question step(player):
    prompt "Take a step?"
question jump(player):
    prompt "Jump?"
phase walking:
    if ask player step: say "{player} steps."
    if ask player jump: player.out = yes
ends when count(players) == 1
"""


def test_the_lobby_keeps_what_is_typed_while_others_come(hosting, browse):
    hosted = hosting()
    tv, phone = browse(hosted.host_address, *TV), browse(hosted.address)
    press(phone, "Play as Red")
    name = phone.get_by_label("Your name")
    name.click()
    name.press("Control+a")
    phone.keyboard.type("Gran")
    hosted.phone(1)
    tv.get_by_role("button", name="Joined ✓").nth(1).wait_for()
    phone.keyboard.type("dma")
    phone.reload()
    assert name.input_value() == "Grandma"
    name.press("Enter")

    for label, keys in (("Starting cash", "60k"), ("Golden suns", "2")):
        tv.get_by_label(label).click()
        tv.keyboard.type(keys)
    tv.get_by_role("button", name="Start the game").click()  # the first click after typing
    tv.locator("#players", has_text="Grandma").wait_for()
    assert "$60,000" in tv.inner_text("#players")
    assert tv.locator(".fact", has_text="Suns left").locator("dd").inner_text() == "2"


def test_a_half_made_offer_outlasts_a_new_bot_and_a_reload(hosting, browse):
    hosted = hosting("official", "--with", "short-game", "--players", "Ann,Bo,Cy", "--seed", "5")
    ann, host = browse(hosted.address, height=560), hosted.host()
    press(ann, "Play as Ann")
    ann.get_by_label("Your name").wait_for()
    host.do("start", games=0)
    question(ann, "offer")
    press(ann, "Make an offer")
    press(ann, "Bo")
    card, money = ann.locator("[data-key=cards_asked] .option").first, ann.get_by_role("textbox")
    card.press("Enter")
    money.first.fill("12")
    ann.evaluate("document.querySelector('#dock').scrollTop = 30")

    host.do("reseat", place=2, isPerson=False)
    ann.locator(".player .tag", has_text="bot").wait_for(state="attached")
    ann.keyboard.type("k")
    scrolled = ann.evaluate("document.querySelector('#dock').scrollTop")
    ann.reload()
    card.and_(ann.locator("[aria-pressed=true]")).wait_for()
    assert money.first.input_value() == "12k"
    assert ann.evaluate("document.querySelector('#dock').scrollTop") == scrolled > 0


def test_a_double_tap_answers_once_and_going_out_is_asked_again(hosting, browse, tmp_path):
    (tmp_path / "cliff.rules").write_text(CLIFF, encoding="utf-8")
    hosted = hosting("cliff.rules", "--players", "Ann,Bo")
    still = "window.now = 0; performance.now = () => now"
    page = browse(hosted.address, script=still)
    press(page, "Play as Ann")
    page.get_by_label("Your name").wait_for()
    hosted.host().do("start", games=0)

    def tap_yes(name, after):
        question(page, name)
        page.evaluate(f"now += {after}")
        page.locator("[data-option=yes]").click()

    tap_yes("step", after=600)
    told(page, "Ann steps.")
    tap_yes("jump", after=100)
    assert not page.locator("dialog").is_visible()
    assert "You are out of the game" in page.inner_text("[data-option=yes]")
    tap_yes("jump", after=600)
    page.get_by_text("This puts you out of the game.").wait_for()
    page.locator("dialog .grave").click()  # too soon again
    press(page, "No, go back")
    assert hosted.phone().screen()["table"]["out"] == []
    tap_yes("jump", after=600)
    page.locator("dialog .grave").press("Enter")
    page.get_by_role("heading", name="Bo wins.").wait_for()
