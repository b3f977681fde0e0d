"""`table_words.txt` is what `movies words` offers, so it must be just what the program says."""

import ast
from string import Formatter

from helpers import ROOT

from moviesdsl.common.wording import COMMANDS, table_words

# How a line is asked for, and its place among the arguments.
ASKING = {"words": 0, "wording": 0, "word": 1, "sentence": 1}
# The parts of an answer and of a formula that have these names unless the rules give others.
BUILT_IN_NAMES = {"answer", "player"}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and type(node.value) is str else []


def lines_asked_for():
    for path in sorted((ROOT / "moviesdsl").rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        may_speak = "word" in source and "backends" not in path.parts
        for call in ast.walk(ast.parse(source)) if may_speak else ():
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "attr", getattr(call.func, "id", ""))
            if name == "self" and path.name == "wording.py":
                name = "words"
            if name in ("word", "sentence") and path.parent.name != "lower":
                continue
            is_ours = name == "listing" and isinstance(call.func, ast.Attribute)
            place = 1 if is_ours else ASKING.get(name, len(call.args))
            for argument in call.args[place : place + 1]:
                assert not isinstance(argument, ast.JoinedStr), f"{path}:{call.lineno}"
                yield from ((line, call) for line in literals(argument))


def test_it_lists_just_the_lines_in_the_source_and_each_gets_its_braces():
    listed = [line for lines in table_words().values() for line in lines]
    assert len(listed) == len(set(listed))
    found = list(lines_asked_for())
    assert {line for line, _ in found} | {*COMMANDS, *BUILT_IN_NAMES} == set(listed)
    for line, call in found:
        given = {keyword.arg for keyword in call.keywords}
        braces = {name for _, name, *_ in Formatter().parse(line) if name}
        assert None in given or braces <= given, line
