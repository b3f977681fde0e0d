"""Decks: their tables, drawing and shuffling."""

from snippets import cases, check, expressions, shown

SHARED = """
deck pack of card:
    | title | worth | copies |
    | "Ace" | $10   | 1      |
    | "Two" | -2    | 2      |
"""


@expressions("""
pack => Ace, Two and Two
sum(card.worth for card in pack) => $6
sorted([(draw pack).title for n in 1 to 3]) => Ace, Two and Two
""")
def test_value(expression, expected):
    assert shown(expression, SHARED) == expected


@cases("""
== shuffling puts the cards back
    let card = draw pack
    say "{count(pack)}"  #> 2
    shuffle pack
    say "{count(pack)}"  #> 3
== dealt at the start
    say "{count(pack)} {sum(p.card.worth for p in players)}"  #> 0 $6
player has:
    card = draw pack
== extended
    say "{pack}"  #> Ace, Two, Two and Joker
-- variant
extend deck pack:
    | worth | title   |
    | 0     | "Joker" |
== replaced
    say "{pack}"  #> Joker
-- variant
deck pack:
    | title   | worth |
    | "Joker" | 0     |
== drawing from an empty deck
    for n in 1 to 4:
        let card = draw pack  #!! nothing left
== a card cannot be changed
    first(pack).worth = 1  #! cannot be changed
== a short row
    say "x"
deck other:
    | a | b |
    | 1 |  #! 1 cell
== too few cards to deal
    say "x"
deck few of token:  #! needs 3
    | n |
    | 1 |
player has:
    token = draw few
== a card can be named by its title
    let top: film = "Jaws"
    say "{top.gross} {top == "Jaws"} {top == "Up"}"  #> 9 yes no
deck films of film:
    | title  | gross |
    | "Up"   | 7     |
    | "Jaws" | 9     |
== a title that no card has
    let top: film = "Jawz"  #! Did you mean `Jaws`?
deck films of film:
    | title  |
    | "Jaws" |
""")
def test_decks(case):
    check(case, SHARED)
