"""How soon a tap on one phone is painted on the shared screen, early and late in a game.

python tests/benchmarks/game_night.py
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from hosting import Hosted

THROWS = 30
PLAYER = (Path(__file__).parent.parent / "web/player.js").read_text(encoding="utf-8")
PAINTED = """() => { window.painted = new Promise((resolve) => {
    const after = () => {
        const drawn = Date.now();
        requestAnimationFrame(() => setTimeout(() => resolve([drawn, Date.now()])));
    };
    new MutationObserver(after).observe(document.querySelector("#story"), {childList: true});
}) }"""
TAP = "button => { const now = Date.now(); button.click(); return now }"


def delays(browser, folder, turn):
    log = f"{turn}.json"
    arguments = ["--players", "Ann=bot,Bo=bot", "--seed", "1", "--set", "starting_cash=900m"]
    command = ["-m", "moviesdsl", "play", "official", *arguments, "--max-turns", str(turn)]
    subprocess.run(
        [sys.executable, *command, "--log", log], cwd=folder, capture_output=True, check=True
    )
    hosted = Hosted(folder, "--resume", log, "--players", "Ann=human,Bo=human")
    tv = browser.new_context(viewport={"width": 1920, "height": 1080}).new_page()
    tv.goto(hosted.host_address)
    phones = []
    for name in ("Ann", "Bo"):
        phones.append(
            phone := browser.new_context(viewport={"width": 360, "height": 740}).new_page()
        )
        phone.goto(hosted.address)
        phone.get_by_role("button", name=f"Play as {name}").press("Enter")
        phone.evaluate(PLAYER, 1)
        phone.evaluate("player.stopAt = ['offer']")
    found = []
    while len(found) < THROWS:
        for phone in phones:
            tv.wait_for_timeout(350)
            if button := phone.query_selector("form[data-question=offer] .pass"):
                is_throw = button.inner_text().startswith("Throw the dice")
                tv.evaluate(PAINTED)
                tapped = button.evaluate(TAP)
                found += [[at - tapped for at in tv.evaluate("painted")]] if is_throw else []
    for page in (tv, *phones):
        page.context.close()
    hosted.stop()
    return found


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        os.environ["MOVIES_DATA"] = name
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        medians = []
        for turn in (10, 1000):
            found = delays(browser, Path(name), turn)
            for stage, times in zip(
                ("in the page", "painted"), zip(*found, strict=True), strict=True
            ):
                median, tail = statistics.median(times), statistics.quantiles(times, n=10)[-1]
                print(f"Turn {turn}, {stage}: median {median:.0f} ms, 9 in 10 within {tail:.0f} ms")
            medians.append(median)
        print(f"Late against early: {medians[1] / medians[0]:.2f}x")


if __name__ == "__main__":
    main()
