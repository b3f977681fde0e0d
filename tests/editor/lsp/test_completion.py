import pytest
from editing import TOP, edited, variant

from moviesdsl.common.shipped import shipped


def landing(*lines):
    return "\n    ".join(["after land:", *lines])


# What is typed; some of what must be offered; some of what must not.
PLACES = [
    ("‸", "after settings player", "land rent let"),
    ("before ‸", "land setup", "rent cash when"),
    ("instead of la‸nd:\n    stop", "land", "rent"),
    ("after land(‸", "player space", "amount rent"),
    ("modifiers:\n    ‸", "rent starting_cash", "land cash"),
    ('modifiers:\n    "Late": ‸', "rent", "land"),
    ("modifiers:\n    rent *= ‸", "player space round count", "land usual"),
    ("modifiers:\n    rent *= 2 ‸", "when", "rent"),
    ("costs:\n    ca‸", "card_price new", "starting_cash land"),
    ("costs:\n    new ‸", "", "card_price"),
    ("strategy bot:\n    ‸", "want_card offer", "land rent"),
    (landing('let go = ask player again "Again?"') + "\nstrategy bot:\n    ‸", "again", "go"),
    ("strategy bold:\n    want_card: ‸", "space options usual", "land"),
    ("strategy bot:\n    want_card: no when space.card.‸", "title value", "owner"),
    (landing("‸"), "pay_bank player let say", "rent count after"),
    (landing("player.‸"), "cash out score", "owner rent"),
    (landing("table.‸"), "round debt", "cash"),
    (landing("let n = 1", "if ‸", "let later = 2"), "n player rent", "later land"),
    (landing("if yes:", "    let inner = 1", "let n = ‸"), "space", "inner n"),
    (landing("let n = sum(p.‸ for p in board)"), "owner", "cash"),
    (landing("let n = sum(p.‸"), "owner cash", "rent"),
    (landing('say "{space.owner.‸'), "cash", "owner"),
    (landing('say "Hello ‸"'), "", "player let"),
    (landing('"It costs {‸'), "rent", "player land"),
    (landing("# ‸"), "", "player let"),
    (landing("player.cash += $2‸"), "", "player"),
    (landing("pay_bank(‸"), "player space amount:", "land"),
    (landing("pay_bank(player, am‸: $5)"), "amount", "rent"),
    (landing("let n = roll ‸"), "number_die d6", "rent"),
    (landing("let go = ask player ‸"), "want_card", "rent"),
    (landing("let ‸"), "", "player rent"),
    (landing("if space.sun = yes and (player.‸"), "cash", "sun"),
    ("after land when\n    space.‸", "owner", "cash"),
    ("after lnad:\n    let n = 1\n    if ‸", "n rent", ""),
    ("rule tip(who):\n    who.‸\nafter land:\n    tip(space)", "owner", "cash"),
    ("player has:\n    pet: ‸", "money movie list", "rent"),
    ("player has:\n    pets = 0\n" + landing("player.‸"), "pets cash", ""),
    ("without ‸", "phase modifier", "buying"),
    ("without phase ‸", "buying", "rent"),
    ("phase rest once after ‸", "buying", "rest"),
    ("symbols:\n    ‸", "star", "rent"),
    ("extend deck ‸", "movie_cards", "number_die"),
    ("extend deck movie_cards:\n    | ‸", "title copies", "rent"),
    ("question pick:\n    answer ‸", "one several", "rent"),
]


@pytest.mark.parametrize(("typed", "wanted", "unwanted"), PLACES)
def test_offers_suit_the_place(editor, typed, wanted, unwanted):
    offers = set(editor.type(TOP + typed).offers())
    assert set(wanted.split()) - offers == set()
    assert set(unwanted.split()) & offers == set()


def test_what_is_wanted_comes_first(editor):
    assert list(editor.type(variant(landing("if phase == ‸"))).offers())[:2] == [
        "buying",
        "open_market",
    ]
    editor.type(
        variant("choice mood: glad, sad\ntable has:\n    now = glad\n" + landing("now = ‸"))
    )
    assert list(editor.offers())[:2] == ["glad", "sad"]


def test_extends_offers_shipped_rules_and_those_beside_it(editor, tmp_path):
    for name in ("mine.rules", "base.rules", "notes.txt"):
        (tmp_path / name).touch()
    assert list(editor.type('variant "Mine"\nextends "‸').offers()) == [*shipped(), "base.rules"]


@pytest.mark.parametrize(
    ("typed", "label", "becomes"),
    [
        ("extends ‸", "official", 'extends "official"'),
        ('extends "official-p‸', "official-pitch", 'extends "official-pitch"'),
        ('extends "official", "big-‸bo"', "big-board", 'extends "official", "big-board"'),
        ("inst‸", "instead", "instead of"),
        ("mod‸", "modifiers", "modifiers:"),
        ('extends "official"\nafter la‸x:', "land", 'extends "official"\nafter land:'),
    ],
)
def test_what_an_offer_puts_in(editor, typed, label, becomes):
    offer = editor.type(f'variant "Mine"\n{typed}').offers()[label]
    assert edited(editor.text, [offer.text_edit]) == f'variant "Mine"\n{becomes}'


def test_a_missing_base_leaves_the_others_on_offer(editor):
    editor.type('variant "Mine"\nextends "official", "gone.rules"\nbefore ‸')
    assert "land" in editor.offers()


def test_an_offer_is_explained_when_it_is_picked_out(editor):
    offers = editor.type(variant("modifiers:\n    card_price += ‸")).offers()
    told = {
        name: editor.requests.explain_completion(offers[name]).documentation.value
        for name in ("sun_price", "count")
    }
    assert "A cost" in told["sun_price"] and "How many items" in told["count"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("pay_bank(‸", "pay_bank(*player*, amount: money)"),
        ("pay_bank(best([1, 2]), ‸)", "pay_bank(player, *amount: money*)"),
        ("pay_bank(amount: ‸", "pay_bank(player, *amount: money*)"),
        ("pay_bank(player,\n        min(1, ‸", "min(a, *b*)"),
        ('say "{join(‸', 'join(*texts*, ", ")'),
        ("usual(player, ‸", "usual(player, *space*)"),
        ("let go = ask player want_card(‸", "want_card(*space*)"),
        ("pay_bank(player, $5)‸", None),
    ],
)
def test_signatures(editor, typed, shown):
    assert editor.type(f"{TOP}instead of land:\n    {typed}").signature() == shown
