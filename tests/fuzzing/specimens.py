"""Correct inputs of each sort, and ways to spoil them that often still parse."""

import ast
import json
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import ROOT, rules_from
from snippets import files_of

from moviesdsl.api import Rules
from moviesdsl.common.diagnostics import Mistake

NEXT_FILE = "-- variant\n"
_TOKEN = re.compile(r'[^\W\d]\w*|\$?\d(?:[\d,]*\d)?%?|"[^"\n{]*"|\s+|[=!<>+*-]=|.')
_NUMBERS = ["0", "1", "2", "3", "-1", "$0", "$7", "50%", "0%", "100", "9007199254740991", "1.5"]
_ODDITIES = ["none", "[]", '""', "{", "}", "\\", "\0", "é", "²", "\u2028", "&a", "*a", "~", "٣"]
_OPERATORS = ["+", "-", "*", "/", "mod", "==", "!=", "<", ">=", "and", "or", "in", "to", "not in"]
_JSON = [None, True, 0, -1, 2, 10**30, 1.5, "", "pass", "\ud800", "\x1b", [], {}, [[]], ["x"]]
_ANSWERS = [
    "yes\nno\n1\n2\nB2\npass",
    'offer Bo give B2 and $10,000 get C3\nAnn 1, Bo 2\n"Jaws, again"\n1.5k\nnothing\nall',
]


def _read(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.read_text("utf-8") for path in paths]


def _language_cases():
    for source in _read("tests/language/test_*.py"):
        module = ast.parse(source)
        shared = [
            node.value.value
            for node in module.body
            if isinstance(node, ast.Assign) and isinstance(getattr(node.value, "value", 0), str)
        ]
        for call in ast.walk(module):
            text = isinstance(call, ast.Call) and call.args and getattr(call.args[0], "value", "")
            if not isinstance(text, str):
                continue
            if getattr(call.func, "id", "") == "cases":
                cases = re.split(r"^== .*\n", text, flags=re.MULTILINE)[1:]
            elif getattr(call.func, "id", "") == "expressions":
                rows = [line.split("=>")[0].strip() for line in text.strip().splitlines()]
                cases = [f'    let it = {row}\n    say "{{it}}"\n' for row in rows]
            else:
                continue
            for case in cases:
                for common in shared or [""]:
                    yield re.sub(r" *#.*", "", NEXT_FILE.join(files_of(case, common)))


def _log(text):
    rules = rules_from(text)
    count = max(rules.ruleset.fewest, min(3, rules.ruleset.most))
    game = Rules(rules).new_game(["Ann", "Bo", "Cy", "Di"][:count])
    for _ in range(12):
        if game.question:
            game.answer(game.suggest("random"))
    with TemporaryDirectory() as folder:
        game.save(Path(folder, "log.json"))
        return Path(folder, "log.json").read_text("utf-8")


@cache
def specimens(sort):
    if sort == "scenario":
        return _read("examples/*.yaml", "rulesets/house/*.yaml", "tests/rulesets/**/*.yaml")
    if sort == "log":
        games = [text for text in specimens("shipped") if not re.search("(?m)^extends", text)]
        return [*map(_log, games), *_read("tests/play/logs/format-1/*-unfinished.json")]
    if sort == "answers":
        return _ANSWERS
    if sort == "shipped":
        return _read("examples/*.rules", "rulesets/house/*.rules")
    cases = dict.fromkeys(_language_cases())
    return [case for case in cases if is_correct(case)]


def is_correct(text):
    try:
        rules_from(*text.split(NEXT_FILE))
    except Mistake:
        return False
    return True


def mutated(text, donors, random):
    """One change to a word, a phrase or a line. New material comes from the text or a donor."""
    donor = random.choice([text, random.choice(donors)])
    change = random.choice([_of_a_token, _of_a_token, _of_a_token, _of_a_phrase, _of_lines])
    if text.startswith("{") and random.random() < 0.8:
        try:
            return json.dumps(_of_json(json.loads(text), random))
        except (ValueError, RecursionError):
            pass
    return change(text or " ", donor or " ", random)


def _sort_of(token):
    if token in _OPERATORS:
        return "operator"
    return "word" if token[0].isalpha() else "number" if token[-1].isdigit() else token[0]


def _places(tokens):
    """Not in comments or notes, where a change changes nothing."""
    places, is_comment = [], False
    for place, token in enumerate(tokens):
        is_comment = token == "#" or (is_comment and "\n" not in token)
        places += [place] * (not is_comment and not token.isspace())
    return places or [0]


def _of_a_token(text, donor, random):
    tokens, others = _TOKEN.findall(text), _TOKEN.findall(donor)
    place = random.choice(_places(tokens))
    old = tokens[place]
    sort = _sort_of(old)
    alike = {"number": _NUMBERS, "operator": _OPERATORS}.get(sort) or [
        token for token in others if _sort_of(token) == sort
    ]
    new = random.choice(random.choice([alike or others] * 5 + [others, _ODDITIES, _NUMBERS]))
    shapes = ["", f"{old} {new}", f"[{old}]", f"{old}.{new}", f"{new}({old})", f"{old}[{new}]"]
    shapes += [f"({old} {random.choice(_OPERATORS)} {new})", f"({old} if yes else {new})"]
    tokens[place] = random.choice([new] * 12 + shapes)
    return "".join(tokens)


def _of_a_phrase(text, donor, random):
    phrase = re.compile(r"(?:(?<== )|(?<=if )|(?<=in )|(?<=: ))[^\n:]+|(?<=[{(])[^(){}\n]+")
    mine, theirs = list(phrase.finditer(text)), phrase.findall(donor)
    if not (mine and theirs):
        return _of_lines(text, donor, random)
    old = random.choice(mine)
    return text[: old.start()] + random.choice(theirs) + text[old.end() :]


def _indent(line):
    return len(line) - len(line.lstrip(" "))


def _block(lines, start):
    end = start + 1
    while end < len(lines) and _indent(lines[end]) > _indent(lines[start]):
        end += 1
    return lines[start:end]


def _of_lines(text, donor, random):
    lines, others = text.split("\n"), donor.split("\n")
    place = random.randrange(len(lines))
    old, new = _block(lines, place), _block(others, random.randrange(len(others)))
    margin = " " * _indent(old[0])
    moved = [margin + line[_indent(new[0]) :] for line in new]
    opener = random.choice(["if yes:", "if no:", "for lap in 1 to 2:", "for who in players:"])
    wrapped = [margin + opener, *(f"    {line}" for line in old)]
    lines[place : place + len(old)] = random.choice(
        [[], moved, moved + old, old + moved, old + moved, wrapped, old[:1]]
    )
    return "\n".join(lines + new * (not _indent(new[0]) and random.random() < 0.2))


def _of_json(value, random):
    if isinstance(value, str) and random.random() < 0.7:
        return mutated(value.lstrip("{"), _ANSWERS, random)
    if not (value and isinstance(value, list | dict)) or random.random() < 0.05:
        return random.choice(_JSON)
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key, luck = random.choice([*keys, *["entries"] * 5 * ("entries" in keys)]), random.random()
    if luck < 0.06:
        del value[key]
    elif luck < 0.12:
        value[key] = value[random.choice(keys)]
    elif luck < 0.16 and isinstance(value, dict):
        value[random.choice(["to", "undone", "say", "dice", "stopped"])] = random.choice(_JSON)
    else:
        value[key] = _of_json(value[key], random)
    return value
