"""What the architecture page says of the source is so."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

SOURCE = ROOT / "moviesdsl"
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
SHAPE = "one|several|spread|number|text|yes or no"
ASKS_FOR_A_SHAPE = re.compile(
    rf'\bstyles?\b.{{0,14}}"({SHAPE})"|"(several|spread)"|\b(Several|Spread)[,():]'
)


def section(title):
    return PAGE.partition(f"### {title}\n")[2].partition("\n###")[0]


def paths_in(text):
    return set(re.findall(r"`(\w+/[\w/.-]*)`", text))


def test_every_path_is_there():
    lost = [it for it in paths_in(PAGE) if not ((SOURCE / it).exists() or (ROOT / it).exists())]
    assert lost == []


def test_the_map_has_every_package():
    packages = {f"{path.parent.name}/" for path in SOURCE.glob("*/__init__.py")}
    assert set(re.findall(r"^\| `(\w+/)` \|", PAGE, re.MULTILINE)) == packages


def test_the_list_for_a_new_shape_of_question_is_complete():
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".js", ".ts")]
    asking = {
        path.relative_to(SOURCE).as_posix()
        for path in files
        if ASKS_FOR_A_SHAPE.search(path.read_text(encoding="utf-8"))
    }
    assert "engine/lower/blanks.py" in asking
    assert asking - paths_in(section("A shape of question")) == set()


@pytest.fixture
def patched(tmp_path):
    """Runs Python on a copy of the source, with the change that a section shows."""

    def patch(title):
        shutil.copytree(SOURCE, tmp_path / "moviesdsl")
        shutil.copytree(ROOT / "rulesets", tmp_path / "rulesets")
        shutil.copy(ROOT / "examples/pig.rules", tmp_path)
        for name, before, added in re.findall(r"# (\S+)\n (.*\n)((?:\+.*\n)+)", section(title)):
            path = tmp_path / "moviesdsl" / name
            text, new = path.read_text(encoding="utf-8"), re.sub(r"(?m)^\+", "", added)
            assert text.count(before) == 1
            path.write_text(text.replace(before, before + new), encoding="utf-8")
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return lambda *words: subprocess.check_output(
            [sys.executable, *words], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    return patch


@pytest.mark.slow
def test_a_new_figure_reaches_the_text_the_page_the_plot_and_the_json(patched, tmp_path):
    python = patched("A figure")

    def movies(command):
        return python("-m", "moviesdsl", *command.split(), "--games", "60", "--seed", "1")

    for command in "simulate pig.rules", "sweep pig.rules --vary target=20,100":
        shown = movies(f"{command} --html page.html --plot plot.svg")
        files = ((tmp_path / name).read_text("utf-8") for name in ("page.html", "plot.svg"))
        assert all("Margin" in each for each in (shown, *files))
    wide = 'variant "Wide"\nextends "pig.rules"\nscoring:\n    extra: 9 * player.banked\n'
    (tmp_path / "wide.rules").write_text(wide, encoding="utf-8")
    assert re.search(r"he margin is about \d+ instead of", movies("compare pig.rules wide.rules"))
    tuned = json.loads(movies("tune pig.rules --vary target=10:100 --aim margin=30 --json"))
    assert tuned["run"]["shape"]["margin"]["mean"] == pytest.approx(30, abs=4)


@pytest.mark.slow
def test_a_new_shared_option_reaches_each_command_and_the_api(patched):
    python = patched("A shared option")
    for name in "simulate", "compare", "sweep", "tune", "audit":
        assert "--rematches N" in python("-m", "moviesdsl", name, "--help")
    call = "import moviesdsl; print(moviesdsl.load('pig.rules').simulate(2, 7, rematches=2).games)"
    assert python("-c", call) == "7\n"
