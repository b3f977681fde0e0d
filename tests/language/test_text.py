"""Text, and how each kind of thing is put into it."""

from snippets import cases, check, expressions, shown


@expressions(r"""
"a" + "b" => ab
"a" == "A" => no
"{"{1 + 1}"}!" => 2!
"say \"hi\"" => say "hi"
"# no comment" => # no comment
"it's 100% é" => it's 100% é
[1] => 1
[1, 2, 3] => 1, 2 and 3
skip(1, [1]) => nothing
next_player => none
phase => main
words("It's a Sci-Fi, OK?") => its, a, scifi and ok
join(["a", "b"], "-") => a-b
plural(1, "token") => 1 token
plural(0, "token") => 0 tokens
plural(2, "die", "dice") => 2 dice
sorted(["b", "c", "a"]) => a, b and c
""")
def test_value(expression, expected):
    assert shown(expression) == expected


@cases("""
== adding to text
    let line = "a"
    line += "b"
    say "{line}"  #> ab
== adding a number to text
    let line = "a" + 1  #! make text of it
== an unknown name in text
    say "{curent}"  #! `current`
== text is not ordered
    say "{"a" < "b"}"  #! needs a number
""")
def test_text(case):
    check(case)
