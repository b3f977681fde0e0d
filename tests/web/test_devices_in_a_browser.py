"""Tabs, shared phones and other browsers' ways, in Chromium."""

import shutil

import pytest
from pressing import choose, press, question, told

pytestmark = pytest.mark.slow
GAME = """\
game "{title}"
players 2
player has:
    secret lucky = roll d100
question take(player):
    prompt "{prompt}"
phase taking:
    if ask player take: say "{{player}} takes."
strategy bot:
    take: player.lucky > 0
ends when turn > 20
"""


@pytest.fixture
def table(hosting, tmp_path):
    def start(players="Ann,Bo", title="Take", prompt="Take one?", more=""):
        (tmp_path / "take.rules").write_text(
            GAME.format(title=title, prompt=prompt) + more, "utf-8"
        )
        return hosting("take.rules", "--players", players)

    return start


def seated(hosted, browse, *names, script=""):
    page = browse(hosted.address, script=script)
    for name in names:
        press(page, f"Play as {name}")
        page.get_by_role("button", name=f"Give up {name}'s seat").wait_for()
    return page


def test_two_tabs_hold_both_seats_and_keep_them_on_becoming_the_host(table, browse):
    hosted = table()
    first = browse(hosted.address)
    second = first.context.new_page()
    second.goto(hosted.address)
    press(first, "Play as Ann")
    press(second, "Play as Bo")
    for page in (first, second):
        page.locator(".own-seat").nth(1).wait_for()
    second.goto(hosted.host_address)
    press(second, "Start the game")
    first.reload()
    choose(first, "yes")
    question(first, "take")
    choose(second, "yes")
    told(first, "Bo takes.")


def test_a_shared_phone_covers_a_hint_and_a_hand_as_it_passes_on(table, browse):
    hosted = table()
    page = seated(hosted, browse, "Ann", "Bo")
    hosted.host().do("start", games=0)
    press(page, "Hint")
    page.get_by_role("heading", name="Only Ann should look.").wait_for()
    assert page.inner_text("#hint") == ""
    press(page, "I am Ann: show me")
    page.get_by_text("Hint: Yes").wait_for()
    page.get_by_text("Ann's lucky").wait_for()

    # Bo looks while it is Ann's turn. What she does next puts his secrets away.
    press(page, "Menu")
    press(page, "I am Bo: show me")
    page.get_by_text("Bo's lucky").wait_for()
    choose(page, "yes")
    told(page, "Ann takes.")
    press(page, "Menu")
    press(page, "I am Ann: show me")
    page.get_by_text("Ann's lucky").wait_for()

    # They go at once, even if the table cannot be reached.
    page.route("**/api/screen", lambda route: route.abort())
    press(page, "Hide secrets")
    assert not page.get_by_text("Ann's lucky").is_visible()


def test_a_hand_that_was_uncovered_between_turns_is_covered_for_the_next_player(
    hosting, browse, tmp_path
):
    rules = GAME.format(title="Take", prompt="Take {player.lucky}?").replace("s 2", "s 3")
    (tmp_path / "take.rules").write_text(rules, "utf-8")
    hosted = hosting("take.rules", "--players", "Cy,Ann,Bo")
    cy, page = hosted.phone(0), seated(hosted, browse, "Ann", "Bo")
    hosted.host().do("start", games=0)
    press(page, "Menu")
    press(page, "I am Bo: show me")
    page.get_by_text("Bo's lucky").wait_for()
    cy.answer(answer="yes")
    page.get_by_role("heading", name="Only Ann should look.").wait_for()
    assert page.inner_text("#secrets") == ""


def test_every_page_says_that_the_game_is_unsaved_until_it_is_saved(table, browse, tmp_path):
    hosted = table("Ann,bot")
    phone, tv = seated(hosted, browse, "Ann"), browse(hosted.host_address, 1280, 720)
    press(tv, "Start the game")
    question(phone, "take")
    shutil.rmtree(folder := tmp_path / "saved")
    folder.touch()
    choose(phone, "yes")
    for page in (phone, tv):
        page.get_by_text("This game is not being saved just now.").wait_for()
    with tv.expect_download() as download:
        press(tv, "Download the log")
    assert '"answer": "yes"' in download.value.path().read_text("utf-8")
    folder.unlink()
    folder.mkdir()
    phone.locator(".warning").wait_for(state="detached")
    assert '"answer": "yes"' in next(folder.glob("*.json")).read_text("utf-8")


@pytest.mark.parametrize(
    ("title", "more"), [("Cards", 'wording:\n    "language: en" = "language: he"\n'), ("קלפים", "")]
)
def test_a_question_in_hebrew_runs_right_to_left(table, browse, title, more):
    hosted = table("Ann,bot", title, "האם לקחת את B2?", more)
    page = seated(hosted, browse, "Ann")
    hosted.host().do("start", games=0)
    first, name, mark = question(page, "take").evaluate("""form => [0, 12, 14].map(at => {
        const range = new Range(), text = form.querySelector("h2").firstChild;
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
    })""")
    assert mark < name < first
    choose(page, "yes")
    told(page, "Ann takes.")
    assert page.locator("#story p").first.get_attribute("dir") == "ltr"


@pytest.mark.parametrize("is_heard", [False, True])
def test_a_tap_that_meets_a_dead_connection_counts_once(table, browse, is_heard):
    hosted = table()
    page, bo = browse(hosted.address), hosted.phone(1)

    lost = set()

    # The routes stay, so that none is being taken away just as the page tries again.
    def lose_the_first(route):
        if route.request.url in lost:
            return route.continue_()
        lost.add(route.request.url)
        if is_heard:
            route.fetch()
        return route.abort()

    for action in ("take", "answer"):
        page.route(f"**/api/{action}", lose_the_first)
    press(page, "Play as Ann")
    page.get_by_label("Your name").wait_for()
    hosted.host().do("start", games=0)
    choose(page, "yes")
    told(page, "Ann takes.")
    assert [line["text"] for line in bo.do("story")["lines"]] == ["Ann takes."]
    assert len(lost) == 2


def test_hidden_tabs_hold_no_connection_and_the_screen_is_kept_awake(table, browse):
    script = """
        Object.defineProperty(document, "hidden", { get: () => window.isHidden });
        window.locks = 0;
        navigator.wakeLock.request = async () => window.locks++;
        window.hide = (is) => {
            window.isHidden = is;
            document.dispatchEvent(new Event("visibilitychange"));
        };
    """
    page = browse(table().host_address, script=script)
    page.get_by_role("button", name="Start the game").wait_for()
    assert page.evaluate("locks") == 1
    with page.expect_response(lambda it: it.request.post_data_json["known"] == ""):
        page.evaluate("hide(true)")
    with page.expect_request("**/api/screen") as next_look:
        pass
    assert next_look.value.post_data_json["known"] == ""  # which is answered at once
    page.evaluate("hide(false)")
    assert page.evaluate("locks") == 2


def test_a_phone_that_cannot_vibrate_chimes_and_lights_up(table, browse):
    script = """
        delete Navigator.prototype.vibrate;
        window.tones = 0;
        Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "running" });
        OscillatorNode.prototype.start = () => window.tones++;
        OscillatorNode.prototype.stop = () => {};
    """
    hosted = table()
    ann, page = hosted.phone(0), seated(hosted, browse, "Bo", script=script)
    hosted.host().do("start", games=0)
    page.get_by_text("Ann is choosing").wait_for()
    page.evaluate("""() => new MutationObserver(() => {
        window.sign ??= document.querySelector("#your-turn").textContent;
    }).observe(document.querySelector("#your-turn"), { childList: true })""")
    assert page.evaluate("tones") == 0
    ann.answer(answer="yes")
    question(page, "take")
    assert page.evaluate("[tones, sign]") == [1, "Your turn"]
