"""The manual's examples run, and print what it says they print.

A `rules`, `yaml` or `csv` block whose first line is `# NAME` is written to that file; with
`# NAME, continued` it is added to the end. In a `console` block each `$ movies ...` line is run,
and the lines under it must appear in its output, with `...` wherever something is left out.
"""

import re
import shlex
from pathlib import Path

import pytest
import write_reference
from typer.testing import CliRunner

from moviesdsl.cli.main import app
from moviesdsl.language.checker.functions import FUNCTIONS
from moviesdsl.language.syntax.parse_table import GRAMMAR
from moviesdsl.language.syntax.scanner import RESERVED

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
BLOCK = re.compile(r"^```(rules|yaml|csv|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE = re.compile(r"# (\S+\.(?:rules|yaml|csv))(, continued)?\n")


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def run(*arguments):
    return CliRunner().invoke(app, arguments, prog_name="movies", catch_exceptions=False)


def write_example(block):
    heading = FILE.match(block)
    assert heading, f"This example names no file:\n{block}"
    name, is_continued = heading.groups()
    with Path(name).open("a" if is_continued else "w", encoding="utf-8") as file:
        file.write(block)
    if name.endswith(".rules"):
        for command in ["check", "--strict"], ["play", "--seed", "1", "--max-turns", "20"]:
            result = run(*command, name)
            assert result.exit_code == 0, result.output


def follow_transcript(block):
    before, *steps = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before, f"This transcript starts with no command:\n{block}"
    for step in steps:
        command, *lines = step.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "movies"
        result = run(*arguments)
        assert result.exit_code == int(command.endswith("# exits 1")), result.output
        pattern = "".join(r"(?:.*\n)*?" if s == "..." else re.escape(s) + r"\n" for s in lines)
        assert re.fullmatch(pattern, result.output), f"$ {command}\n{result.output}"


WITH_EXAMPLES = [path for path in PAGES if BLOCK.search(page(path))]


@pytest.mark.slow
@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.name)
def test_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, block in BLOCK.findall(page(path)):
        (follow_transcript if language == "console" else write_example)(block)


def test_every_transcript_is_run():
    for path in PAGES:
        found = [language for language, _ in BLOCK.findall(page(path))]
        assert found.count("console") == page(path).count("```console"), path


@pytest.mark.parametrize("name", write_reference.PAGES)
def test_a_generated_page_is_up_to_date(name):
    cure = "Run `python tests/write_reference.py`."
    assert page(f"reference/{name}") == write_reference.text_of(name), cure


def test_the_reference_has_every_function():
    assert [name for name in FUNCTIONS if f"`{name}(" not in page("reference/language.md")] == []


def test_the_reference_has_every_keyword():
    keywords = set(re.findall(r'"([a-z]+)"', GRAMMAR.read_text(encoding="utf-8")))
    rows = dict(
        re.findall(
            r"^\| (Reserved|Soft) \| `(.*)` \|$", page("reference/language.md"), re.MULTILINE
        )
    )
    assert set(rows["Reserved"].split()) == RESERVED
    assert set(rows["Soft"].split()) == keywords - RESERVED


def test_every_house_rule_is_listed():
    names = [path.stem for path in (ROOT / "rulesets" / "house").glob("*.rules")]
    assert [name for name in names if f"| `{name}` |" not in page("guides/games.md")] == []


def test_ci_runs_the_readme_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", page("../README.md"), re.MULTILINE)
    assert f"({command})" in page("../.ci/run")


def test_the_readme_leads_to_every_page():
    readme = page("../README.md")
    assert [it for it in PAGES[1:] if f"({it.relative_to(ROOT).as_posix()})" not in readme] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, heading in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")
    ):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)$", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [
                re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles
            ]
