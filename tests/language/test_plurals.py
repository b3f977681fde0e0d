"""Each language's own forms of a counted word."""

import pytest
from babel import Locale
from helpers import movies, rules_from
from snippets import HEADING, cases, check, said

from moviesdsl.common.plurals import plural_rule
from moviesdsl.language.syntax.formatter import formatted
from moviesdsl.reports.rulebook.book import rulebook
from moviesdsl.reports.rulebook.words import every_line

RUSSIAN = 'wording:\n    "language: en" = "language: ru"\n'
NUMBERS = [
    0,
    1,
    2,
    3,
    5,
    6,
    11,
    12,
    21,
    22,
    100,
    101,
    111,
    1000,
    1001,
    21_000,
    10**6,
    10**6 + 21,
    -22,
]


@cases(r"""
== a word's forms
    say "{[plural(n, "egg") for n in [1, 2, 5, 11, 21]]}"
    #> 1 яйцо, 2 яйца, 5 яиц, 11 яиц and 21 яйцо
    say "{plural(21, "mouse", "mice")}; {plural(5, animal)}"  #> 21 мышь; 5 мышей
    say "{animal}"  #> мышь
values:
    animal = "mouse"
wording:
    "language: en" = "language: ru"
    "egg" = "яйцо", "яйца", "яиц"
    "mouse" = "мышь", "мыши", "мышей"
== two lines for a word give what they always did
    say "{[plural(n, "egg") for n in [0, 1, 5, 21]]}"  #> 0 яйца, 1 яйцо, 5 яйца and 21 яйца
wording:
    "language: en" = "language: ru"
    "egg" = "яйцо"
    "eggs" = "яйца"
== the bare number, a plural of its own, and forms of the whole line
    let n = 21
    say "{current} has {plural(n, "card")}."  #> Карт у Ann: 21.
    say "{current} takes {plural(n, "card")}."  #> Ann берёт 21 карту.
    say "{n} left, {round} gone."  #> 21 карта, 1 круг.
    for left in [1, 3]: say "{plural(left, "card")} to go, {current}."
    #> Осталась 1 карта, Ann.
    #> Остались 3 карты, Ann.
wording:
    "language: en" = "language: ru"
    "{current} has {plural(n, "card")}." = "Карт у {current}: {n}."
    "{current} takes {plural(n, "card")}." =
        "{current} берёт {plural(n, "карту", "карты", "карт")}."
    "{n} left, {round} gone." =
        "{plural(n, "карта", "карты", "карт")}, {plural(round, "круг", "круга", "кругов")}."
    "{plural(left, "card")} to go, {current}." =
        "Осталась {left} карта, {current}.",
        "Остались {left} карты, {current}.",
        "Осталось {left} карт, {current}."
== a form for one number alone need not show it
    for n in [1, 2]: say "{n} left."
    #> The last one.
    #> 2 to go.
wording:
    "{n} left." = "The last one.", "{n} to go."
== a form for millions may be left out
    say "{[plural(n, "egg") for n in [0, 2, 1000000]]}"  #> 0 œuf, 2 œufs and 1,000,000 œufs
wording:
    "language: en" = "language: fr"
    "egg" = "œuf", "œufs"
== a file's forms are those of its own language
    say "{plural(5, "egg")}"  #> 5 яиц
wording:
    "language: en" = "language: ru"
    "egg" = "яйцо", "яйца", "яиц"
-- variant
wording:
    "language: en" = "language: nl"
== the wrong number of forms
    say "{plural(round, "egg")}."
wording:
    "language: en" = "language: pl"
    "egg" = "jajko", "jajka"  #! 2. for 2, 3, 4, 22 ...
    "{plural(round, "egg")}." =
        "{plural(round, "jajko")}."  #! Polish needs 3 forms here, and this has 1
== no language
    say "{plural(2, "egg")}"
wording:
    "egg" = "яйцо", "яйца", "яиц"  #! add a line such as "language: en" = "language: ru"
== an unknown language
    say "{plural(2, "egg")}"
wording:
    "language: en" = "language: elvish"
    "egg" = "a", "b"  #! the language `elvish`
== forms where they cannot be used
    say "{plural(2, "egg")}"
    say "Hello."
    say "{current} has {round}."
    say "{current} goes."
    say "{turn} turns."
wording:
    "eggs" = "a", "b"  #! Put them after "egg"
    "Hello." = "a", "b"  #! never count this
    "{current} has {round}." = "{current} {round}", "{round} {current}"  #! which number
    "{current} goes." = "{plural(current, "a", "b")}"  #! `current` is a player
    "{turn} turns." = "{plural(round, "a", "b")}"  #! The original does not show
    "{player} wins." = "{plural(player, "a", "b")}"  #! `player` is not a count
== a word that is worked out cannot be dropped
    say "{plural(2, current.name)}."
wording:
    "{plural(2, current.name)}." = "{2}."  #! The original does not show
== nor can the game be changed
    if plural(round, "egg") == "1 egg": say "One."
wording:
    "egg" = "egg", "eggses"  #! go by the letters
""")
def test_case(case):
    check(case)


@pytest.mark.parametrize("language", ["ru", "pl", "ar", "fr", "cy", "lv", "kw", "br", "pt-PT"])
def test_both_engines_agree_with_cldr(language):
    category_of, rule = Locale.parse(language, sep="-").plural_form, plural_rule(language)
    forms = ", ".join(f'"{category_of(numbers[0])}"' for numbers in rule.examples)
    wording = f'wording:\n    "language: en" = "language: {language}"\n    "egg" = {forms}\n'
    lines = said(f'    for n in {NUMBERS}: say "{{plural(n, "egg")}}"', wording)
    assert [line.split()[1] for line in lines] == [*map(category_of, NUMBERS)]
    assert [category_of(rule.examples[rule.form_for(n)][0]) for n in NUMBERS] == [
        *map(category_of, NUMBERS)
    ]


def test_the_table_s_own_lines_and_the_rulebook():
    rules = rules_from(
        f'{HEADING}settings:\n    goal = 22\n        "Win {{goal}} eggs."\nphase main once: stop\n'
        f"{RUSSIAN}"
        '    "Finished after {count} turns." = "{plural(count, "ход", "хода", "ходов")}."\n'
        '    "It is for {count} players." =\n'
        '        "{count} игрок.", "{count} игрока.", "{count} игроков."\n'
        '    "Win {goal} eggs." = "Соберите {plural(goal, "яйцо", "яйца", "яиц")}."\n'
    )
    words = rules.ruleset.wording
    ends = [words("Finished after {count} turns.", count=count) for count in (21, 3, 12, "1,001")]
    assert ends == ["21 ход.", "3 хода.", "12 ходов.", "1,001 ход."]
    assert [it.text for it in rulebook(rules).chapters[0].items[:2]] == [
        "3 игрока.",
        "Соберите 22 яйца.",
    ]


EGGS = f'{HEADING}phase main once:\n    say "{{plural(5, "egg")}}"\n'


@pytest.mark.parametrize(("wording", "language"), [("", "ru"), (RUSSIAN, "")])
def test_words_offers_the_forms(wording, language):
    offered = every_line(rules_from(EGGS + wording), ["test.rules"], language)
    assert '    "egg" = "egg", "eggs", "eggs"\n' in offered
    assert '"eggs" =' not in offered
    assert "#   3. for 5, 6, 7, 8 ...\n" in offered
    assert '"{count} more" = "{count} more", "{count} more", "{count} more"' in offered
    rules = rules_from(EGGS + wording, tidied := formatted(offered + "\n", "words.rules"))
    assert formatted(tidied, "words.rules") == tidied
    assert every_line(rules, ["test.rules"]).count('"egg" = "egg", "eggs", "eggs"') == 1


def test_words_refuses_an_unknown_language(cli):
    assert "no language `zz`" in cli("words official --language zz", status=2).err


def test_a_language_without_forms_does_not_load_babel():
    done = movies("check", "dutch", PYTHONPROFILEIMPORTTIME="1")
    assert ("moviesdsl.common.plurals" in done.stderr, "babel" in done.stderr) == (True, False)
