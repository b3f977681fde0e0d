"""A game of `dutch` as two people type it, and a way to tell that nothing shown is English."""

import re
from functools import cache

from moviesdsl.engine.loader import load

GAME = (
    "play",
    "dutch",
    "--players",
    "Ann,Bo",
    "--seed",
    "5",
    "--set",
    "starting_cash=30k",
    "--pace",
    "60",
)
# What is typed, and something that it brings up. An empty line goes on from a pause.
SCRIPT = [
    ("", "Koop je de dichte kaart op B1"),
    ("misschien", "Typ als antwoord: ja of nee."),
    ("hulp", "opslaan en stoppen"),
    ("tip", "Tip: ja"),
    ("waarom", "Kaartprijs voor B1: $10,000"),
    ("nee", "Ann laat B1 dicht liggen."),
    ("Ann: terug", "Terug: Ann neemt een antwoord terug (kaart kopen)."),
    ("j", "Ann koopt B1 voor $10,000: Vos en Viool"),
    ("", "Koop je de dichte kaart op B5"),
    ("waarom huur B1", "Huur voor Vos en Viool (B1): $30,000"),
    ("Bo: bod Ann voor B1 10k", "Genoteerd: Bo zegt `bod` zodra het kan."),
    ("ja", "Bo koopt B5"),
    ("", "Ann: Bo biedt je niets voor B1 (Vos en Viool) en $10,000. Akkoord?"),
    ("yes", "Ann gaat akkoord."),
    ("", "Koop je de dichte kaart op A5"),
    ("regels", "Het spel is voor 2 tot 4 spelers."),
    ("ja", "Ann koopt A5"),
    ("", "Koop je de dichte kaart op A1"),
    ("ja", "Bo koopt A1"),
    ("", "Een ster! Welk vak kies je?"),
    ("b5", "moet Bo $10,000 betalen."),
    ("", "Ann heeft maar één keuze: kaart A5."),
    ("", "Ann verkoopt A5"),
]


@cache
def rules():
    return load("dutch")


@cache
def _vocabulary():
    lines = [node.replacement.parts for node in rules().checker.rewordings.in_force.values()]
    heading = " ".join(rules().files[-1].text.splitlines()[1:3]).replace("variant", "")
    text = " ".join(part for parts in lines for part in parts if isinstance(part, str))
    return {*_words_in(f"{text} {heading}"), "ann", "bo"}


def _words_in(text):
    return re.findall(r"[^\W\d_]{2,}", text.lower())


def foreign_words(shown):
    """Leaving out what is quoted from a rule file or the command line, and words cut short."""
    quoted = r"(?s:  movies re.*?\.\n?j\n?s\n?o\n?n)|starting_cash|\w*~"
    return set(_words_in(re.sub(quoted, "", shown))) - _vocabulary()
