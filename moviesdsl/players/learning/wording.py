"""Writes a line as a rule file has it, and as a sentence of advice."""

from __future__ import annotations

import re
from typing import NamedTuple

from moviesdsl.common.amounts import DOLLARS, Currency
from moviesdsl.common.diagnostics import listing
from moviesdsl.common.kinds import NUMBER, PLAYER, YES_NO, Kind
from moviesdsl.engine.core.policy_vm import Style
from moviesdsl.language.checker import typed
from moviesdsl.players.learning import lesson
from moviesdsl.players.learning.candidates import Candidate, spoken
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
from moviesdsl.players.learning.topics import Piece, Topic

_WIDEST = 90
_PASSES = {"number": "0", "money": "$0", "yes or no": "no", "list": "[]", "text": '""'}


class Phrase(NamedTuple):
    text: str
    words: str


def written(topic: Topic, lines: Lines) -> list[lesson.LearnedLine]:
    return [_Writer(topic).line(line, is_first=not place) for place, line in enumerate(lines)]


def _amount(number: int, kind: Kind, currency: Currency = DOLLARS) -> Phrase:
    return Phrase(DOLLARS.figure(number, kind), currency.figure(number, kind))


def _grouped(text: str) -> str:
    """Fit to stand beside any operator."""
    outside = text
    while (fewer := re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", outside)) != outside:
        outside = fewer
    return f"({text})" if " " in outside else text


def _compared(feature: Candidate, sign: str, number: int, currency: Currency) -> Phrase:
    if feature.terms and number in (0, 1):
        sign = sign if not number else {">=": ">", "<": "<="}.get(sign, "")
        if sign:
            one, other = feature.terms
            words = f"{_is(one.words)} {_SIGNS[sign]} {other.words}"
            return Phrase(f"{one.text} {sign} {other.text}", words)
        sign = "=="
    text, words = _amount(number, feature.kind, currency)
    return Phrase(f"{feature.text} {sign} {text}", f"{_is(feature.words)} {_SIGNS[sign]} {words}")


def _is(words: str) -> str:
    is_plural = re.fullmatch(r"(your|the|its|their)( [\w ]+'s)? \w+[^isu']s", words)
    return f"{words} {'are' if is_plural else 'is'}"


def _of_each(piece: Piece, words: str) -> str:
    """The name that a line gives to each option means nothing to a reader of the sentence."""
    it, its = ("that player", "their") if piece.item_kind == PLAYER else ("it", "its")
    name = re.escape(spoken(piece.item))
    words = re.sub(rf"\bthe {name}'s\b", its, words)
    return re.sub(rf"\bthe {name}(?=$|[,)]| (is|and|where|less|plus) )", it, words)


_SIGNS = {">=": "at least", ">": "more than", "<": "under", "<=": "at most", "==": "just"}


class _Writer:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.features, self.currency = topic, topic.features, topic.currency
        self.steps: list[str] = []
        self.is_in_steps = False

    def line(self, line: PolicyLine, is_first: bool) -> lesson.LearnedLine:
        name, answer = self.topic.name, self._move(line.move)
        tests = [phrase for test in line.tests for phrase in self._test(test)]
        condition = " and ".join(each.text for each in tests)
        if self.steps or self.is_in_steps:
            steps = [*self.steps, *f"result = {answer.text}".splitlines()]
            steps = [f"if {condition}:", *(f"    {step}" for step in steps)] if tests else steps
            text = "\n    ".join([f"{name}:", *steps])
        else:
            text = f"{name}: {answer.text}" + f" when {condition}" * bool(tests)
            if len(text) > _WIDEST and tests:
                text = f"{name}: {answer.text}\n    when " + "\n    and ".join(
                    t.text for t in tests
                )
        if tests:
            sentence = f"when {' and '.join(each.words for each in tests)}, {answer.words}"
        elif line.move.may_be_silent or (self.topic.is_form and line.move.parts):
            sentence = f"where you can, {answer.words}"
        else:
            sentence = f"{'always' if is_first else 'otherwise'} {answer.words}"
        sentence = re.sub(r"[{}\\]", "", sentence + self._caution(line)).replace('"', "'")
        return lesson.LearnedLine(name, text, f"{sentence[0].upper()}{sentence[1:]}.")

    def _caution(self, line: PolicyLine) -> str:
        """A line that goes by a roll that no one was told of makes luck look like skill."""
        worked_out = Move(tuple(it for it in line.move.parts if it.style is not Style.NAMED))
        features = [*(test.feature for test in line.tests), *worked_out.features]
        used = {each for feature in features for each in self.features[feature].variables}
        names = listing(f"`{each.name}`" for each in self.topic.unshown if each in used)
        return f" (but the question does not show {names}, so a person may not know)" * bool(names)

    def _test(self, test: Test) -> list[Phrase]:
        feature = self.features[test.feature]
        if feature.kind == YES_NO:
            return [
                Phrase(feature.text, feature.words)
                if test.lowest > 0
                else Phrase(*feature.opposite)
            ]
        if test.lowest == test.highest:
            return [_compared(feature, "==", test.lowest, self.currency)]
        ends = [(">=", test.lowest)] * (test.lowest > -NO_LIMIT)
        ends += [("<", test.highest + 1)] * (test.highest < NO_LIMIT)
        phrases = [_compared(feature, *end, self.currency) for end in ends]
        if len(phrases) == 2 and not feature.terms:
            first, second = phrases
            again = second.words.removeprefix(f"{_is(feature.words)} ")
            return [Phrase(f"{first.text} and {second.text}", f"{first.words} but {again}")]
        return phrases

    def _move(self, move: Move) -> Phrase:
        question, pieces = self.topic.question, self.topic.pieces
        kind = question.answer.kind
        if move == PASS and question.way_out:
            return Phrase("none", f"say '{question.way_out}'")
        if move == PASS:
            nothing = "{each: 0 for each in options if no}" if kind.family == "map" else "none"
            return Phrase(_PASSES.get(kind.family, nothing), "say no" if kind == YES_NO else "pass")
        if {*move.parts} == {USUAL}:
            return Phrase("usual", "answer as `bot` would")
        if not self.topic.is_form:
            text, words = self._part(pieces[0], move.parts[0])
            verbs = {"yes or no": "say", "one": "pick", "several": "pick", "spread": "give"}
            return Phrase(text, f"{verbs.get(pieces[0].style, 'answer')} {words}")
        needed, given, said = self._needed(move), [], []
        for piece, part in zip(pieces, move.parts, strict=True):
            is_let = piece.name in needed
            if piece.style == "filled" and not is_let:
                continue
            text, words = self._part(piece, part)
            is_empty = text in ("[]", "0", "$0", "no")
            if is_let:
                kind_of_it = f": {piece.kind.written}" * (text == "[]")
                self.steps.append(f"let {piece.name}{kind_of_it} = {text}")
            if piece.style != "filled" and not is_empty:
                given.append(f"{piece.name}: {piece.name if is_let else text}")
            if piece.style != "filled" and part != USUAL and (USUAL in move.parts or not is_empty):
                said.append(f"for {spoken(piece.name)}, {words}")
        text = f"{kind.name}({', '.join(given)})"
        if len(text) > _WIDEST:
            self.is_in_steps = True
            text = f"{kind.name}(\n" + "".join(f"    {each},\n" for each in given) + ")"
        start = "answer as `bot` would, but" if USUAL in move.parts else "answer:"
        return Phrase(text, f"{start} {'; '.join(said)}" if said else "answer with nothing")

    def _needed(self, move: Move) -> set[str]:
        """The blanks of a form that the later ones go by."""
        things = [self.features[feature] for feature in move.features]
        for piece, part in zip(self.topic.pieces, move.parts, strict=True):
            things += piece.limits.values() if part.style is Style.WORKED_OUT else ()
        values = {piece.value for piece in self.topic.typed.pieces}
        return {each.name for thing in things for each in thing.variables if each in values}

    def _part(self, piece: Piece, part: Part) -> Phrase:
        if part.style is Style.USUAL:
            return Phrase(f"usual.{piece.name}", "as usual")
        if part.style is Style.NAMED:
            return Phrase(piece.named[part.tests[0].feature], self._name(part.tests[0].feature))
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
            case "spread":
                return self._spread(piece, part)
        return self._picked(piece, part)

    def _term(self, number: int, size: int, kind: Kind, is_alone: bool) -> Phrase:
        feature = self.features[number]
        factor, said = _amount(size // 100, kind if feature.kind != kind else NUMBER, self.currency)
        if feature.kind == YES_NO:
            return Phrase(f"({factor} if {feature.text} else 0)", f"{said} if {feature.words}")
        words = f"({feature.words})" if re.search(" (less|plus) ", feature.words) else feature.words
        if size % 100:
            return Phrase(f"{size}% of {_grouped(feature.text)}", f"{size}% of {words}")
        if size == 100:
            return (
                Phrase(feature.text, feature.words)
                if is_alone
                else Phrase(_grouped(feature.text), words)
            )
        return Phrase(f"{factor} * {_grouped(feature.text)}", f"{said} times {words}")

    def _sum(self, constant: int, terms: list[tuple[int, int]], kind: Kind) -> Phrase:
        is_alone = len(terms) == 1 and not constant and terms[0][1] > 0
        parts = [(w < 0, self._term(feature, abs(w), kind, is_alone)) for feature, w in terms]
        if constant or not terms:
            parts.append((constant < 0, _amount(abs(constant), kind, self.currency)))
        (is_less, (text, words)), *rest = sorted(parts, key=lambda part: part[0])
        if is_less:
            text, words = f"-{text}", f"minus {words}"
        for is_less, more in rest:
            text += f" {'-' if is_less else '+'} {more.text}"
            words += f", {'less' if is_less else 'plus'} {more.words}"
        return Phrase(text, words)

    def _number(self, piece: Piece, part: Part, kind: Kind) -> Phrase:
        text, words = self._sum(part.constant, list(part.terms), kind)
        limits = piece.limits
        if part.is_capped and not _goes_without_saying(text, limits["highest"]):
            text = f"min({text}, {limits['highest'].text})"
            words += f", but at most {limits['highest'].words}"
        if part.is_floored and not _goes_without_saying(text, limits["lowest"]):
            text = f"max({text}, {limits['lowest'].text})"
        if part.is_stepped:
            lowest, step, amount = limits["lowest"], _grouped(limits["step"].text), _grouped(text)
            if piece.style == "number" and part.terms:
                amount = f"rough_{piece.name}"
                self.steps.append(f"let {amount} = {text}")
            is_from_zero = getattr(lowest.value, "value", None) == 0
            over = amount if is_from_zero else f"({amount} - {_grouped(lowest.text)})"
            text = f"{amount} - {over} mod {step}"
        return Phrase(text, words)

    def _spread(self, piece: Piece, part: Part) -> Phrase:
        kind, among, weights = piece.kind.items, piece.limits["among"], dict(part.terms)
        shown = self.currency.figure
        is_plain = not (part.is_capped or part.is_floored or part.is_stepped)
        if weights and is_plain and weights.keys() <= piece.named.keys() and piece.is_all_named:
            each = {
                name: part.constant + weights.get(n, 0) // 100 for n, name in piece.named.items()
            }
            text = ", ".join(f"{name}: {_amount(n, kind).text}" for name, n in each.items())
            said = (f"{shown(number, kind)} to {spoken(name)}" for name, number in each.items())
            return Phrase(f"{{{text}}}", listing(said))
        text, words = self._number(piece, part, kind)
        words = f"each {_of_each(piece, words)}"
        if weights and weights.keys() <= piece.named.keys():
            said = (
                f"{shown(part.constant + weight // 100, kind)} to {self._name(feature)}"
                for feature, weight in part.terms
            )
            words = listing([*said, f"{shown(part.constant, kind)} to any other"])
            words += "" if is_plain else ", or as near as is allowed"
        return Phrase(f"{{{piece.item}: {text} for {piece.item} in {_grouped(among.text)}}}", words)

    def _name(self, feature: int) -> str:
        return self.features[feature].words.removeprefix("it is ")

    def _picked(self, piece: Piece, part: Part) -> Phrase:
        if piece.style == "several" and not part.constant:
            return Phrase("[]", "nothing")
        if "among" not in piece.limits:
            return Phrase("none", "nothing")
        item, among = piece.item, _grouped(piece.limits["among"].text)
        tests = [phrase for test in part.tests for phrase in self._test(test)]
        those = f"{item} for {item} in {among}" + "".join(f" if {each.text}" for each in tests)
        is_lowest = bool(part.terms) and all(weight < 0 for _, weight in part.terms)
        if part.terms:
            is_flipped = is_lowest or piece.style == "several"  # `sorted` goes from the lowest up
            terms = [(feature, -weight if is_flipped else weight) for feature, weight in part.terms]
            those += f" by {self._sum(0, terms, YES_NO).text}"
        if piece.style == "one":
            verb = "first" if not part.terms else "worst" if is_lowest else "best"
            text = f"{verb}({those if tests or part.terms else among})"
        else:
            text = f"sorted({those})" if part.terms else f"[{those}]" if tests else among
            text = text if part.constant == ALL else f"take({part.constant}, {text})"
        words = self._which(piece, part, [_of_each(piece, it.words) for it in tests], is_lowest)
        return Phrase(text, re.sub(r"\bwhere (its|their) ", "whose ", words))

    def _which(self, piece: Piece, part: Part, tests: list[str], is_lowest: bool) -> str:
        where = " where " * bool(tests) + " and ".join(tests)
        many = part.constant if piece.style == "several" else 1
        if many == ALL:
            return f"every one{where}" if tests else "them all"
        kind = piece.item_kind
        noun = kind.family if kind.family in ("player", "space") else spoken(kind.name or "one")
        noun = noun if many == 1 else str(many)
        if not part.terms:
            return f"the first {noun}{where}"
        first, end = self.features[part.terms[0][0]], "lowest" if is_lowest else "highest"
        if len(part.terms) == 1 and first.kind == YES_NO:
            wanted = _of_each(piece, first.opposite[1] if is_lowest else first.words)
            return f"the first {noun}{where}{' and,' if tests else ','} if you can, where {wanted}"
        if len(part.terms) == 1 and first.text == piece.item:
            return f"the {end} {noun}{where}"
        terms = [(feature, -weight if is_lowest else weight) for feature, weight in part.terms]
        rank = _is(_of_each(piece, self._sum(0, terms, YES_NO).words))
        return f"the {noun}{where}{' and' if tests else ' where'} {rank} {end}"


def _goes_without_saying(text: str, limit: Candidate) -> bool:
    fixed = limit.value.value if isinstance(limit.value, typed.Const) else None
    return text == limit.text or (
        isinstance(fixed, int) and text == _amount(fixed, limit.kind).text
    )
