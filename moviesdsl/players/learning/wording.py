"""Writes a line as a rule file has it, and frames a sentence of advice round its expressions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from moviesdsl.common.amounts import DOLLARS
from moviesdsl.common.diagnostics import listing
from moviesdsl.common.kinds import NUMBER, PLAYER, YES_NO, Kind
from moviesdsl.engine.core.policy_vm import Style
from moviesdsl.language.checker import typed
from moviesdsl.language.prose import words_of
from moviesdsl.language.second_person import SecondPerson
from moviesdsl.players.learning.candidates import Candidate, parsed
from moviesdsl.players.learning.lesson import LearnedLine
from moviesdsl.players.learning.policy import (
    ALL,
    NO_LIMIT,
    PASS,
    USUAL,
    Lines,
    Move,
    Part,
    PolicyLine,
    Test,
)
from moviesdsl.players.learning.topics import Topic, TopicPiece

_WIDEST = 90  # with its indent and a little more, a line then fits the formatter's 100 columns
_PASSES = {"number": "0", "money": "$0", "yes or no": "no", "list": "[]", "text": '""'}
_VERBS = {"yes or no": "say", "one": "pick", "several": "pick", "spread": "give"}


class Phrase(NamedTuple):
    text: str
    words: str


class Instruction(NamedTuple):
    """What to do, such as `say` and ` yes`."""

    verb: str
    rest: str = ""


def written(topic: Topic, lines: Lines) -> list[LearnedLine]:
    return [_Writer(topic, line).written(is_first=not place) for place, line in enumerate(lines)]


def instruction(topic: Topic, move: Move) -> Instruction:
    """Describes a move, as the sentence of a line that always makes it would."""
    return _Writer(topic, PolicyLine(move)).answer()[1]


def _fixed(limit: Candidate) -> int | None:
    fixed = limit.value.value if isinstance(limit.value, typed.Const) else None
    return fixed if isinstance(fixed, int) else None


def _goes_without_saying(text: str, limit: Candidate) -> bool:
    fixed = _fixed(limit)
    return text == limit.text or (fixed is not None and text == DOLLARS.figure(fixed, limit.kind))


def _quotable(words: str) -> str:
    """Fits words to stand between the quotes of a rule file."""
    return re.sub(r"[{}\\]", "", words).replace('"', "'")


def _grouped(text: str) -> str:
    """Fits an expression to stand beside any operator."""
    outside = text
    while (fewer := re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", outside)) != outside:
        outside = fewer
    return f"({text})" if " " in outside else text


def _compared(feature: Candidate, sign: str, number: int) -> str:
    if feature.terms and number in (0, 1):
        if between := {">=": ">", "<": "<="}.get(sign) if number else sign:
            return f" {between} ".join(feature.terms)
    return f"{feature.text} {sign} {DOLLARS.figure(number, feature.kind)}"


class _Writer:
    def __init__(self, topic: Topic, line: PolicyLine) -> None:
        self.topic, self.features, self.line = topic, topic.features, line
        limits = [limit for piece in topic.pieces for limit in piece.limits.values()]
        used = [*limits, *(topic.features[feature] for feature in line.features)]
        values = [each.value for each in used]
        self.reader = SecondPerson(topic.rules.linked, topic.rules.ruleset, values)
        self.steps: list[str] = []
        self.is_in_steps = False

    def _say(self, text: str) -> str:
        return self.reader.of(parsed(text))

    def _say_all(self, tests: list[str]) -> str:
        return " and ".join(self.reader.condition(parsed(test)) for test in tests)

    def written(self, is_first: bool) -> LearnedLine:
        line, name, (answer, advice) = self.line, self.topic.name, self.answer()
        tests = self._tests(line.tests)
        condition = " and ".join(tests)
        if self.steps or self.is_in_steps:
            steps = [*self.steps, *f"result = {answer}".splitlines()]
            steps = [f"if {condition}:", *(f"    {step}" for step in steps)] if tests else steps
            text = "\n    ".join([f"{name}:", *steps])
        else:
            text = f"{name}: {answer} when {condition}" if tests else f"{name}: {answer}"
            if len(text) > _WIDEST and tests:
                text = f"{name}: {answer}\n    when " + "\n    and ".join(tests)
        if tests:
            opening = f"When {_quotable(self._say_all(tests))},"
        elif line.move.may_be_silent or (self.topic.is_form and line.move.parts):
            opening = "Where you can,"
        else:
            opening = "Always" if is_first else "Otherwise"
        return LearnedLine(name, text, f"{opening} {advice.verb}{advice.rest}.")

    def answer(self) -> tuple[str, Instruction]:
        text, verb, rest = self._move(self.line.move)
        return text, Instruction(verb, _quotable(rest + self._caution(self.line)))

    def _caution(self, line: PolicyLine) -> str:
        """A line that goes by a roll that no one was told of makes luck look like skill."""
        worked_out = Move(tuple(it for it in line.move.parts if it.style is not Style.NAMED))
        features = PolicyLine(worked_out, line.tests).features
        used = {each for feature in features for each in self.features[feature].variables}
        if names := listing(f"`{each.name}`" for each in self.topic.unshown if each in used):
            return f" (but the question does not show {names}, so a person may not know)"
        return ""

    def _tests(self, tests: Sequence[Test]) -> list[str]:
        found = []
        for number, lowest, highest in tests:
            feature = self.features[number]
            if feature.kind == YES_NO:
                found.append(feature.text if lowest > 0 else feature.opposite)
            elif lowest == highest:
                found.append(_compared(feature, "==", lowest))
            else:
                ends = [_compared(feature, ">=", lowest)] if lowest > -NO_LIMIT else []
                ends += [_compared(feature, "<", highest + 1)] if highest < NO_LIMIT else []
                found += ends if feature.terms else [" and ".join(ends)]
        return [test for test in found if test]

    def _move(self, move: Move) -> tuple[str, str, str]:
        """Gives the answer's text, the verb of its advice, and the rest of that."""
        question, pieces = self.topic.question, self.topic.pieces
        kind = question.answer.kind
        if move == PASS and question.way_out:
            return "none", "say", f" '{question.way_out}'"
        if move == PASS and kind == YES_NO:
            return "no", "say", " no"
        if move == PASS:
            nothing = "{each: 0 for each in options if no}" if kind.family == "map" else "none"
            return _PASSES.get(kind.family, nothing), "pass", ""
        if {*move.parts} == {USUAL}:
            return "usual", "answer", " as `bot` would"
        if not self.topic.is_form:
            text, words = self._part(pieces[0], move.parts[0])
            return text, _VERBS.get(pieces[0].style, "answer"), f" {words}"
        needed, given, said = self._needed(move), [], []
        for piece, part in zip(pieces, move.parts, strict=True):
            is_let = piece.name in needed
            if piece.style == "filled" and not is_let:
                continue
            text, words = self._part(piece, part)
            is_empty = text in ("[]", "0", "$0", "no")
            if is_let:
                kind_of_it = f": {piece.kind.written}" if text == "[]" else ""
                self.steps.append(f"let {piece.name}{kind_of_it} = {text}")
            if piece.style != "filled" and not is_empty:
                given.append(f"{piece.name}: {piece.name if is_let else text}")
            if piece.style != "filled" and part != USUAL and (USUAL in move.parts or not is_empty):
                said.append(f"for {words_of(piece.name)}, {words}")
        text = f"{kind.name}({', '.join(given)})"
        if len(text) > _WIDEST:
            self.is_in_steps = True
            text = f"{kind.name}(\n" + "".join(f"    {each},\n" for each in given) + ")"
        start = " as `bot` would, but" if USUAL in move.parts else ":"
        return text, "answer", f"{start} {'; '.join(said)}" if said else " with nothing"

    def _needed(self, move: Move) -> set[str]:
        """The blanks of a form that the later ones go by."""
        things = [self.features[feature] for feature in move.features]
        for piece, part in zip(self.topic.pieces, move.parts, strict=True):
            things += piece.limits.values() if part.style is Style.WORKED_OUT else ()
        values = {piece.value for piece in self.topic.typed.pieces}
        return {each.name for thing in things for each in thing.variables if each in values}

    def _part(self, piece: TopicPiece, part: Part) -> Phrase:
        if part.style is Style.USUAL:
            return Phrase(f"usual.{piece.name}", "as usual")
        if part.style is Style.NAMED:
            name = piece.named[part.tests[0].feature]
            return Phrase(name, self._name(name))
        match piece.style:
            case "yes or no":
                return Phrase(*["yes" if part.constant else "no"] * 2)
            case "filled":
                value = piece.limits.get("value")
                return Phrase(value.text if value else f"usual.{piece.name}", "")
            case "text":
                ideas = piece.limits.get("among")
                return Phrase(f"random({ideas.text})" if ideas else '"something"', "any words")
            case "number":
                return self._number(piece, part, piece.kind)
        # The name that a line gives to each option means nothing to a reader of the sentence.
        pronoun = "that player" if piece.item_kind == PLAYER else "it"
        with self.reader.calling({piece.item: pronoun}):
            return (self._spread if piece.style == "spread" else self._picked)(piece, part)

    def _name(self, option: str) -> str:
        return "yourself" if option == "player" else self._say(option)

    def _term(self, number: int, size: int, kind: Kind, is_alone: bool) -> str:
        feature = self.features[number]
        factor = DOLLARS.figure(size // 100, kind if feature.kind != kind else NUMBER)
        if feature.kind == YES_NO:
            return f"({factor} if {feature.text} else 0)"
        if size % 100:
            return f"{size}% of {_grouped(feature.text)}"
        if size == 100:
            return feature.text if is_alone else _grouped(feature.text)
        return f"{factor} * {_grouped(feature.text)}"

    def _sum(self, constant: int, terms: Sequence[tuple[int, int]], kind: Kind) -> str:
        is_alone = len(terms) == 1 and not constant and terms[0][1] > 0
        parts = [(w < 0, self._term(feature, abs(w), kind, is_alone)) for feature, w in terms]
        if constant or not terms:
            parts.append((constant < 0, DOLLARS.figure(abs(constant), kind)))
        (is_negative, first), *rest = sorted(parts, key=lambda part: part[0])
        others = "".join(f" {'-' if is_less else '+'} {text}" for is_less, text in rest)
        return f"{'-' if is_negative else ''}{first}{others}"

    def _limits_in_words(self, piece: TopicPiece) -> dict[str, str]:
        """A limit's formula may be of any length, so it is read only if it is also a feature."""
        texts = [feature.text for feature in self.features]
        ends = (piece.lowest, "least"), (piece.highest, "most")
        own = ((n, end) for n, end in ends if n is not None and texts.index(texts[n]) == n)
        return {texts[n]: f"the {end} that is allowed" for n, end in own}

    def _number(self, piece: TopicPiece, part: Part, kind: Kind) -> Phrase:
        text, limits = self._sum(part.constant, part.terms, kind), piece.limits
        with self.reader.calling(self._limits_in_words(piece)):
            words = self._say(text)
            if part.is_capped and not _goes_without_saying(text, limits["highest"]):
                text = f"min({text}, {limits['highest'].text})"
                words += f", but at most {self._say(limits['highest'].text)}"
        if part.is_floored and not _goes_without_saying(text, limits["lowest"]):
            text = f"max({text}, {limits['lowest'].text})"
        if part.is_stepped:
            lowest, step, amount = limits["lowest"], _grouped(limits["step"].text), _grouped(text)
            if piece.style == "number" and part.terms:
                amount = f"rough_{piece.name}"
                self.steps.append(f"let {amount} = {text}")
            over = amount if _fixed(lowest) == 0 else f"({amount} - {_grouped(lowest.text)})"
            text = f"{amount} - {over} mod {step}"
        return Phrase(text, words)

    def _spread(self, piece: TopicPiece, part: Part) -> Phrase:
        kind, among, weights = piece.kind.items, piece.limits["among"], dict(part.terms)
        is_plain = not (part.is_capped or part.is_floored or part.is_stepped)
        is_by_name = weights and weights.keys() <= piece.named.keys()

        def amount(feature: int) -> str:
            return DOLLARS.figure(part.constant + weights.get(feature, 0) // 100, kind)

        def shares(features: Iterable[int]) -> list[str]:
            return [f"{self._say(amount(n))} to {self._name(piece.named[n])}" for n in features]

        if is_by_name and is_plain and piece.is_all_named:
            text = ", ".join(f"{name}: {amount(n)}" for n, name in piece.named.items())
            return Phrase(f"{{{text}}}", listing(shares(piece.named)))
        text, words = self._number(piece, part, kind)
        text = f"{{{piece.item}: {text} for {piece.item} in {_grouped(among.text)}}}"
        if not is_by_name:
            return Phrase(text, f"each {words}")
        rest = self.topic.currency.figure(part.constant, kind)
        words = listing([*shares(weights), f"{rest} to any other"])
        return Phrase(text, words if is_plain else f"{words}, or as near as is allowed")

    def _picked(self, piece: TopicPiece, part: Part) -> Phrase:
        if piece.style == "several" and not part.constant:
            return Phrase("[]", "nothing")
        if "among" not in piece.limits:
            return Phrase("none", "nothing")
        item, among = piece.item, _grouped(piece.limits["among"].text)
        tests = self._tests(part.tests)
        those = f"{item} for {item} in {among}" + "".join(f" if {test}" for test in tests)
        is_lowest = bool(part.terms) and all(weight < 0 for _, weight in part.terms)
        if part.terms:  # `sorted` goes from the lowest up
            those += f" by {self._rank(part, is_lowest or piece.style == 'several')}"
        if piece.style == "one":
            verb = "first" if not part.terms else "worst" if is_lowest else "best"
            text = f"{verb}({those if tests or part.terms else among})"
        else:
            text = f"sorted({those})" if part.terms else f"[{those}]" if tests else among
            text = text if part.constant == ALL else f"take({part.constant}, {text})"
        return Phrase(text, self._which(piece, part, tests, is_lowest))

    def _rank(self, part: Part, is_flipped: bool) -> str:
        terms = [(feature, -weight if is_flipped else weight) for feature, weight in part.terms]
        return self._sum(0, terms, YES_NO)

    def _which(self, piece: TopicPiece, part: Part, tests: list[str], is_lowest: bool) -> str:
        which = self.reader.which
        where = f" {which(self._say_all(tests))}" if tests else ""
        many = part.constant if piece.style == "several" else 1
        if many == ALL:
            return f"every one{where}" if tests else "them all"
        kind = piece.item_kind
        noun = kind.family if kind.family in ("player", "space") else words_of(kind.name or "one")
        noun = noun if many == 1 else str(many)
        if not part.terms:
            return f"the first {noun}{where or ' on offer'}"
        first, end = self.features[part.terms[0][0]], "lowest" if is_lowest else "highest"
        if len(part.terms) == 1 and first.kind == YES_NO:
            wanted = which(self._say_all([first.opposite if is_lowest else first.text]))
            return f"the first {noun}{where}{' and,' if tests else ','} if you can, {wanted}"
        if len(part.terms) == 1 and first.text == piece.item:
            return f"the {end} {noun}{where}"
        rank = self.reader.being(parsed(self._rank(part, is_lowest)), end)
        return f"the {noun}{where} and {rank}" if tests else f"the {noun} {which(rank)}"
