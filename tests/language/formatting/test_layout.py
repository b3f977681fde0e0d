"""Each rule of the one layout, as text before and after."""

from textwrap import dedent

import pytest

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.language.syntax import formatter, wrapping
from moviesdsl.language.syntax.formatter import formatted


def assert_becomes(before, after):
    after = dedent(after).lstrip("\n")
    assert formatted(dedent(before)) == after
    assert formatted(after) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x=a+b*-c", "x = a + b * -c"),
        ("x=- 1--( 2 )-f( a ,b : 2 , )", "x = -1 - -(2) - f(a, b: 2,)"),
        ("x = 10 %of y . z [ 1 ]+5 %-1", "x = 10% of y.z[1] + 5% - 1"),
        (
            "x={ k:[ 1,2 ]for k in[1 to 3]if not(k) }",
            "x = {k: [1, 2] for k in [1 to 3] if not (k)}",
        ),
        ("x −= 2 × $1,000 ÷ 25k if a ≠ b else 0", "x -= 2 * $1,000 / 25k if a != b else 0"),
        ('say   "a  {b+ f( "#" )}  # c"to(p)', 'say "a  {b+ f( "#" )}  # c" to (p)'),
        ("say   “it's  ok”", "say “it's  ok”"),
        ('"Why."[ sheet,ruling ]', '"Why." [sheet, ruling]'),
        ("usual (1)", "usual(1)"),
        ('x = ask p q number from - 1 to(2)"?"', 'x = ask p q number from -1 to (2) "?"'),
        # A soft word before a bracket is a keyword or a name by the space between them.
        ("put (a+b) on pile", "put (a + b) on pile"),
        ("put (a,b)", "put(a, b)"),
        ("x = draw [1,2]+draw[1]", "x = draw [1, 2] + draw[1]"),
    ],
)
def test_spacing(before, after):
    assert_becomes(f"rule r:\n\t{before}  ", f"rule r:\n    {after}\n")


def test_blocks_and_blank_lines():
    before = """

        variant "V"
          "About."
        extends "official"
        die a: 1,2
        die b: 1,2



        die c: 1,2
        rule r(n:number):

          if n>1:stop
          else: say "x"


          stop
        section "S"
        after r: stop

        """
    after = """
        variant "V"
            "About."
        extends "official"

        die a: 1, 2
        die b: 1, 2

        die c: 1, 2

        rule r(n: number):
            if n > 1:
                stop
            else:
                say "x"

            stop


        section "S"

        after r:
            stop
        """
    assert_becomes(before, after)


def test_comments_stay_with_their_lines():
    before = """
          #top
        rule r: # header
        # first
          x = [ # opens
          # inside

             1, #one
          # last
          ]
          if x: stop # inline
          y = 10 # ten
          if y:
            stop
            # ends the if
          # ends the rule
        # about s
        rule s:
          stop

          # still s
        # the end"""
    after = """
        #top
        rule r:  # header
            # first
            x = [  # opens
                # inside
                1,  #one
                # last
            ]
            if x:
                stop  # inline
            y = 10    # ten
            if y:
                stop
                # ends the if
            # ends the rule

        # about s
        rule s:
            stop

            # still s
        # the end
        """
    assert_becomes(before, after)


def test_tables_line_up_on_the_screen():
    before = """
        deck d:
          |title|value
          |"七人の侍"|-1|  # wide
          "A sentence | among the rows."
          | "e\u0301👩‍🚀|" |    2*$10,000
          |"short"
        deck e:
          |n|
        """
    after = """
        deck d:
            | title      | value       |
            | "七人の侍" | -1          |  # wide
            "A sentence | among the rows."
            | "e\u0301👩‍🚀|"     | 2 * $10,000 |
            | "short"    |

        deck e:
            | n |
        """
    assert_becomes(before, after)


def test_long_lines_break_where_they_can_carry_on(monkeypatch):
    monkeypatch.setattr(wrapping, "WIDEST", 40)
    before = """
        modifiers:
          rent = first_thing + second when a and b
        after land when first_thing and second_thing:
          let total = a_rather_long_function(space)
          x = best(space for space in board if space.sun by worth)
          x = ["first", "second", "third", "fourth", "fifth"]
          say "A text is never broken, however long it is."
          "Nor is a sentence." [sheet, review, ruling, another]
          x = a
                      + b
        wording:
          "The first of two texts" = "The second"
        """
    after = """
        modifiers:
            rent = first_thing + second
                when a and b

        after land when first_thing
                and second_thing:
            let total =
                a_rather_long_function(space)
            x = best(
                space for space in board
                if space.sun
                by worth
            )
            x = [
                "first", "second", "third",
                "fourth", "fifth"
            ]
            say "A text is never broken, however long it is."
            "Nor is a sentence." [sheet, review, ruling, another]
            x = a
                + b

        wording:
            "The first of two texts" =
                "The second"
        """
    assert_becomes(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        (" \n\n", ""),
        ("# only", "# only\n"),
        ("\ufeffrule r:stop\r\n", "\ufeffrule r:\r\n    stop\r\n"),
    ],
)
def test_edges_of_the_text(before, after):
    assert formatted(before) == after


def test_the_longest_sum_that_parses():
    assert formatted(f"rule r:\n x = {'+'.join('1' * 500)}").count("+ 1") == 499


def test_text_that_does_not_parse_is_a_mistake():
    with pytest.raises(Mistake, match=r"mine\.rules:2:"):
        formatted('game "G"\nrule r\n    stop\n', "mine.rules")


@pytest.mark.parametrize(("old", "new"), [("1", "2"), ("# why", ""), ("=", "?")])
def test_a_fault_in_the_layout_never_gets_out(monkeypatch, old, new):
    right = formatter._with_comments
    monkeypatch.setattr(
        formatter, "_with_comments", lambda lines: (s.replace(old, new) for s in right(lines))
    )
    with pytest.raises(Mistake, match="without changing what it says"):
        formatted("rule r: x = 1 # why")
