"""Answers one question by a line that is held in memory, just as its written form would."""

from __future__ import annotations

from functools import cached_property

from moviesdsl.common import limits
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import FALSE, Function, Local, Value, blank, get, select
from moviesdsl.engine.core.module import Reply
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.policy_vm import LineAt, PieceAt, Style, TestAt, Way
from moviesdsl.engine.core.types import BOOL, INT, Role, list_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.blanks import Allowed
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.chance import by_bot_luck
from moviesdsl.engine.lower.memory import recall
from moviesdsl.engine.lower.numbers import greater, lesser
from moviesdsl.engine.lower.options import Given
from moviesdsl.engine.lower.routines import lower_callee
from moviesdsl.engine.lower.strategies import Strategies
from moviesdsl.language.checker import typed as t


class Lines:
    def __init__(self, topic: t.Topic, strategies: Strategies) -> None:
        self.topic, self.strategies, self.options = topic, strategies, strategies.options
        self.listed = list_of(self.options.type)
        library = self.options.library
        beyond = [*topic.offered.values()]
        beyond += [each for piece in topic.pieces for each in (piece.value, piece.item) if each]
        # What features take beyond the question's arguments is left here, so all are called alike.
        self.held = {
            each: library.extra_field(each, each.name, library.type_of(each.kind), Role.SCRATCH)
            for each in beyond
        }

    @cached_property
    def feature(self) -> Function:
        """Works out the feature whose number it takes."""
        whole, own = self.options.whole, len(self.topic.question.parameters)

        def among(b: Builder, given: Given, number: Value, first: int, stop: int) -> None:
            if stop - first > 1:
                middle = (first + stop) // 2
                with b.when(number < middle):
                    among(b, given, number, first, middle)
                among(b, given, number, middle, stop)
            elif stop > first:
                feature = self.topic.features[first]
                more = [get(self.held[each]) for each in feature.parameters[own:]]
                b.give(b.call(lower_callee(whole, feature), *given, *more))
            else:
                b.give(0)

        def write(b: Builder, given: Given, number: Value) -> None:
            among(b, given, number, 0, len(self.topic.features))

        return self.options.define("feature", INT, write, number=INT)

    @cached_property
    def _passes(self) -> Function:
        def write(b: Builder, given: Given, first: Value, count: Value) -> bool:
            with b.counting(count) as place:
                test = b.let(first + place * TestAt.SIZE, "test")
                found = b.call(self.feature, *given, recall(test + TestAt.FEATURE))
                is_low = found < recall(test + TestAt.LOWEST)
                is_high = found > recall(test + TestAt.HIGHEST)
                b.give_if(is_low | is_high, False)
            return True

        return self.options.define("passes", BOOL, write, first=INT, count=INT)

    @cached_property
    def _terms(self) -> Function:
        def write(b: Builder, given: Given, piece: Value) -> Value:
            total = b.let(0, "total")
            with b.counting(recall(piece + PieceAt.TERM_COUNT)) as place:
                term = b.let(piece + PieceAt.TERMS + place * 2, "term")
                b.assign(
                    total, total + b.call(self.feature, *given, recall(term)) * recall(term + 1)
                )
            return total

        return self.options.define("terms", INT, write, piece=INT)

    def hold_usual(self, b: Builder, given: Given, luck: Value, options: Value) -> Value:
        usual, has_usual = self.strategies.usual(b, given, luck, options)
        b.set(self.held[self.topic.offered["usual"]], usual)
        return has_usual

    @cached_property
    def by_line(self) -> Function:
        """Answers by a line, given luck and the options. Silent if the line does not apply."""

        def write(b: Builder, given: Given, line: Value, luck: Value, options: Value) -> None:
            with b.when(recall(line + LineAt.NEEDS_USUAL) > 0):
                self.options.reply_if(b, Reply.SILENT, ~self.hold_usual(b, given, luck, options))
            b.do(Op.SEED_BOT, luck)
            with b.when(recall(line + LineAt.WAY).same(Way.BY_CHANCE.value)):
                if self.options.is_listed:
                    chosen = options.item(by_bot_luck(b, options.length))
                    self.options.reply(b, Reply.ANSWERED, chosen)
                else:
                    b.give(b.call(self.options.sampled, *given))
            b.set(layout.STEPS, limits.STEPS_PER_TURN)
            b.set(layout.DEPTH, 0)
            self.strategies.answer_by(b, self._offer, given, line, options)
            self.options.reply(b, Reply.SILENT)

        taken = Local("line", INT), Local("luck", INT), Local("options", self.listed)
        return self.options.define("line", self.options.type, write, *taken)

    @cached_property
    def _offer(self) -> Function:
        def write(b: Builder, given: Given, line: Value, options: Value) -> None:
            tests = line + LineAt.TESTS, recall(line + LineAt.TEST_COUNT)
            self.options.reply_if(b, Reply.SILENT, ~b.call(self._passes, *given, *tests))
            with b.when(recall(line + LineAt.WAY).same(Way.PASS.value)):
                self.options.reply(b, Reply.ANSWERED, self.options.passed)
            answer = self.start(b)
            for place, piece in enumerate(self.topic.pieces):
                at = b.let(line + (LineAt.PIECES + place * PieceAt.SIZE), "piece")
                value = b.let(blank(self.held[piece.value].type), "value")
                is_usual = recall(at + PieceAt.STYLE).same(Style.USUAL.value)
                with b.when(is_usual):
                    b.assign(
                        value, self.part_of(get(self.held[self.topic.offered["usual"]]), place)
                    )
                with b.when(~is_usual):
                    b.assign(value, self._worked_out(b, given, place, at, answer, options))
                self.fill(b, place, answer, value)
            self.options.reply(b, Reply.ANSWERED, answer)

        return self.options.define("offer", self.options.type, write, line=INT, options=self.listed)

    def start(self, b: Builder) -> Local:
        return b.let(blank(self.options.type)) if self.options.is_listed else self.options.start(b)

    def part_of(self, answer: Value, place: int) -> Value:
        field = self.topic.pieces[place].blank.field
        return get(self.options.library.fields[field], answer) if field else answer

    def fill(self, b: Builder, place: int, answer: Local, value: Value) -> None:
        b.set(self.held[self.topic.pieces[place].value], value)
        if self.options.is_listed:
            b.assign(answer, value)
        else:
            self.options.fill(b, self.topic.pieces[place].place, answer, value)

    def allowed(self, b: Builder, given: Given, place: int, answer: Value) -> Allowed:
        allowed = self.options.allowed(b, self.topic.pieces[place].place, given, answer)
        for name, limit in zip(("lowest", "highest"), allowed.limits, strict=False):
            if name in self.topic.offered:
                b.set(self.held[self.topic.offered[name]], limit)
        return allowed

    def _worked_out(
        self, b: Builder, given: Given, place: int, at: Value, answer: Value, options: Value
    ) -> Value:
        piece = self.topic.pieces[place]
        style, constant = piece.blank.style, recall(at + PieceAt.CONSTANT)
        if style == "yes or no":
            return constant > 0
        if self.options.is_listed:
            return self._one(b, given, piece, at, options)
        allowed = self.allowed(b, given, place, answer)
        match style:
            case "filled":
                return allowed.limits[0]
            case "text":
                return allowed.by_chance(FALSE, lambda _: None)
            case "one":
                return self._one(b, given, piece, at, allowed.limits[0])
            case "several":
                return self._best(b, given, piece, at, allowed.limits[0], constant)
            case "number":
                return self._amount(b, given, at, allowed)
        assert piece.item
        spread = lists.new_map(b, self.held[piece.value].type)
        with b.each(allowed.limits[3]) as key:
            b.set(self.held[piece.item], key)
            b.do(Op.PUT_ENTRY, spread, key, self._amount(b, given, at, allowed))
        return spread

    def _amount(self, b: Builder, given: Given, at: Value, allowed: Allowed) -> Value:
        lowest, highest, step = allowed.limits[:3]
        amount = b.let(recall(at + PieceAt.CONSTANT) + b.call(self._terms, *given, at) // 100)
        with b.when(recall(at + PieceAt.IS_CAPPED) > 0):
            b.assign(amount, lesser(b, amount, highest))
        with b.when(recall(at + PieceAt.IS_FLOORED) > 0):
            b.assign(amount, greater(b, amount, lowest))
        with b.when(recall(at + PieceAt.IS_STEPPED) > 0):
            b.assign(amount, amount - (amount - lowest) % step)
        return amount

    def _one(self, b: Builder, given: Given, piece: t.AnswerPart, at: Value, among: Value) -> Value:
        found = self._best(b, given, piece, at, among, b.let(1, "most"))
        is_named = recall(at + PieceAt.STYLE).same(Style.NAMED.value)
        self.options.reply_if(b, Reply.SILENT, is_named & found.length.same(0))
        return select(found.length > 0, found.item(0), blank(among.type.items))

    def _best(
        self, b: Builder, given: Given, piece: t.AnswerPart, at: Value, among: Value, most: Value
    ) -> Value:
        """Picks so many of those that pass the piece's test, from the highest rank down."""
        assert piece.item
        items, ranks = b.new_list(among.type.items, among.length), b.new_list(INT, among.length)
        with b.each(among) as item:
            b.set(self.held[piece.item], item)
            with b.when(
                b.call(self._passes, *given, at + PieceAt.TEST, recall(at + PieceAt.TEST_COUNT))
            ):
                b.push(ranks, b.call(self._terms, *given, at))
                b.push(items, item)
        chosen = b.new_list(among.type.items, 1, "chosen")
        with b.counting(lesser(b, most, items.length)):
            top = b.let(0, "top")
            with b.counting(items.length, 1) as place, b.when(ranks.item(place) > ranks.item(top)):
                b.assign(top, place)
            b.push(chosen, items.item(top))
            b.do(Op.DELETE_ITEM, items, top)
            b.do(Op.DELETE_ITEM, ranks, top)
        return chosen
