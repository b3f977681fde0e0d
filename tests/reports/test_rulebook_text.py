"""An author's words reach the page as they were written, and ours read as English."""

from html import escape
from random import Random

import pytest
from helpers import movies_here, rules_from
from markdown_it import MarkdownIt
from snippets import files_of

from moviesdsl.common.markdown import code, inline, paragraph
from moviesdsl.reports.rulebook.book import rulebook

RENDER = MarkdownIt("commonmark").enable("strikethrough").render
BITS = [*"`*_~<>&#[]()!:-+=.\\1a ", "``", "---", "&lt;", "<b>", "[a]: b", "[a](b)", "1. ", "a_b"]


def as_html(text):
    return escape(text, quote=False).replace('"', "&quot;")


def test_any_text_renders_as_itself():
    random = Random(1)
    for _ in range(2000):
        text = " ".join("".join(random.choices(BITS, k=random.randint(1, 6))).split())
        if html := as_html(text):
            assert RENDER(paragraph(text)) == f"<p>{html}</p>\n", text
            assert RENDER(f"- {paragraph(text)}") == f"<ul>\n<li>{html}</li>\n</ul>\n", text
            assert RENDER(f"## {inline(text)}") == f"<h2>{html}</h2>\n", text
            assert RENDER(f"a {code(text)}") == f"<p>a <code>{html}</code></p>\n", text


@pytest.mark.parametrize("flags", [[], ["--names"]])
def test_a_piped_rulebook_has_no_markup_of_the_authors(tmp_path, flags):
    words = "> `<i>`` _so_ &amp; `b` #"
    (tmp_path / "odd.rules").write_text(
        f'game "{words}"\n    "{words}"\nplayers 2\nsection "{words}"\n'
        f'settings:\n    motto = "{words}"\nphase go once:\n    "{words}"\n    stop\n'
    )
    printed = movies_here("rules", "odd.rules", *flags, cwd=tmp_path).stdout
    page = RENDER(printed)
    assert page.count(as_html(words)) == printed.count("amp;") >= 4
    assert ("<code>settings:</code>" in page) == bool(flags)


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("for each in 1 to 3: pot += each", "for each one of 1 to 3, the pot goes up by that one"),
        ("for each_seat in seats: pot += 1", "for each seat,"),
        ("pot = first(seats).coins", "the coins of the first of the players"),
        ("pot = current.coins", "the current player's coins"),
    ],
)
def test_rules_are_read_aloud_in_english(line, phrase):
    rules = rules_from(
        *files_of(f"    {line}", "table has:\n    pot = 0\nplayer has:\n    coins = 1")
    )
    assert phrase in " ".join(item.text for item in rulebook(rules).chapters[0].items)


POLISH = 'wording:\n    "language: en" = "language: pl"\n    "card" = "karta", "karty", "kart"\n'


@pytest.mark.parametrize(
    ("size", "wording", "expected"),
    [(1, "", "1 card, 1 ox"), (3, "", "3 cards, 3 oxen"), (5, POLISH, "5 kart, 5 oxen")],
)
def test_a_sentence_can_count_a_setting(tmp_path, size, wording, expected):
    (tmp_path / "g.rules").write_text(
        f'game "G"\nplayers 2\nsettings:\n    size = {size}\nphase go once:\n'
        f'    "Take {{plural(size, "card")}}, {{plural(size, "ox", "oxen")}}."\n    stop\n{wording}'
    )
    assert f"Take {expected}." in movies_here("rules", "g.rules", cwd=tmp_path).stdout
