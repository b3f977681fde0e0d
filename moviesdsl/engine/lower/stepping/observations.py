"""What one seat can see of a position, as a vector that is the same length in every position."""

from __future__ import annotations

from collections.abc import Iterator

from moviesdsl.common.kinds import Kind
from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import Const, Function, Local, Value, apply, as_value, get
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import Observing, ShownFrame
from moviesdsl.engine.core.types import INT, SPACE, Field, Sort
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.stepping.action_numbers import member_names
from moviesdsl.engine.lower.stepping.answers import ASKING, Answers
from moviesdsl.engine.lower.stepping.codec import NUMBERS
from moviesdsl.engine.lower.stepping.features import Features
from moviesdsl.engine.lower.uses import Uses
from moviesdsl.language.checker import typed as t

_BUILT_IN = (layout.CURRENT, layout.OUT)
_IF_READ = (layout.PHASE, layout.DIRECTION, layout.ROUND, layout.TURN, layout.SECONDS)
_MOST_TEXTS = 24


def _all_parts(ruleset: t.Ruleset) -> Iterator[t.Part]:
    hooks = [hook.function for routine in ruleset.routines for hook in routine.hooks]
    owners: list[t.Routine | t.Function] = [*ruleset.routines, *hooks]
    owners += [*(it.turn for it in ruleset.phases), *(it.starting for it in ruleset.state)]
    owners += [ending.condition for ending in ruleset.endings]
    blanks = [blank for it in ruleset.questions for blank in it.blanks if blank.style != "text"]
    limits = (limit for blank in blanks for limit in blank.limits.values())
    return t.walk(*(part for owner in owners for part in owner.parts), *limits)


def _texts(ruleset: t.Ruleset, is_for_a_network: bool) -> list[str]:
    """Finds those that stand for something, such as a mark: they are compared, or are options."""
    found: list[object] = []
    # Where people write their own words, lists of text are mostly ideas, which are only noise.
    has_words = any(it.style == "text" for each in ruleset.questions for it in each.blanks)
    heeds_lists = not (is_for_a_network and has_words)
    for part in _all_parts(ruleset):
        if isinstance(part, t.Op) and part.name in ("==", "!=", *["list"] * heeds_lists):
            found += [each.value for each in part.arguments if isinstance(each, t.Const)]
        elif isinstance(part, t.Assign) and isinstance(part.value, t.Const):
            found.append(part.value.value)
        elif isinstance(part, t.Const) and isinstance(part.value, list) and heeds_lists:
            found += part.value
    return [*dict.fromkeys(it for it in found if isinstance(it, str) and it.isprintable() and it)][
        :_MOST_TEXTS
    ]


def observing(
    library: Library,
    questions: list[Answers],
    has_hidden: bool,
    seats: int,
    relevant: set[Field],
    frames: list[ShownFrame],
) -> Observing:
    observation = _Observation(library, seats)
    observation.add_state(relevant)
    is_asked = get(stepping.MOVER).same(observation.viewer)
    with observation.b.when(is_asked):
        observation.add_questions(questions)
    # Where others are stopped can be a secret.
    with observation.b.when(is_asked if has_hidden else as_value(True)):
        for frame in frames:
            observation.add_frame(frame)
    return observation.finished()


def inputs(
    library: Library,
    questions: list[Answers],
    has_hidden: bool,
    seats: int,
    relevant: set[Field],
    frames: list[ShownFrame],
    seen_scores: Function,
) -> Observing:
    """Is for a network, and so has the scores, and leaves out what can make no difference."""
    observation, uses = (
        _Observation(library, seats, is_for_a_network=True),
        Uses(library.ruleset, (), False),
    )
    b, mover = observation.b, get(stepping.MOVER)
    for declared in library.ruleset.state:
        if declared in uses.tallies or library.fields[declared] not in relevant:
            observation.left_out.add(declared)
        elif uses.is_unordered(declared):
            observation.unordered.add(declared)
    observation.add_state(relevant)
    observation.add_scores(seen_scores)
    for each in questions:
        is_known = mover > stepping.OVER
        if has_hidden:  # the locals that its parameters came from are seldom shown
            is_known = as_value(True) if each.hearing.is_public else mover.same(observation.viewer)
        with b.when(is_known):
            observation.add_questions([each])
    for frame in frames:
        observation.add_frame(frame)
    return observation.finished()


class _Observation:
    def __init__(self, library: Library, seats: int, is_for_a_network: bool = False) -> None:
        self.left_out, self.unordered, self._seats = set[t.Field](), set[t.Field](), seats
        self.b, self.viewer = Builder(library, NUMBERS), Local("seat", INT)
        self._found = self.b.new_list(INT, 128)
        self._features = Features(
            library,
            seats,
            _texts(library.ruleset, is_for_a_network),
            self.viewer,
            self._found,
            is_for_a_network,
        )
        self._names = [f"seat={n + 1}" for n in range(seats)]
        self._cards_at: dict[Field, tuple[int, int]] = {}
        self._features.put(self.b, self.viewer - 1)

    def finished(self) -> Observing:
        self.b.give(self._found)
        function = Function("observe", [self.viewer], NUMBERS, lambda: self.b.body)
        return Observing(function, self._names, self._cards_at)

    def _add(self, name: str, value: Value, kind: Kind | None) -> None:
        self._features.write(self.b, as_value(len(self._names)), value, kind)
        self._names += [name + each for each in self._features.names(value.type, kind)]

    def add_state(self, relevant: set[Field]) -> None:
        library = self.b.library
        for field in [*_BUILT_IN, *(it for it in _IF_READ if it in relevant)]:
            self._add_field(field, field.attribute, None)
        for declared in library.ruleset.state:
            self._features.tells_order = declared not in self.unordered
            if declared not in self.left_out:
                self._add_field(library.fields[declared], declared.name, declared.kind)
        self._features.tells_order = True

    def add_scores(self, seen_scores: Function) -> None:
        """Adds who is to move, and each seat's score and lead, if the viewer can work them out."""
        b, features, names = self.b, self._features, self._features.seat_names()
        with b.when(get(stepping.MOVER) > stepping.OVER):
            self._add("mover", get(layout.ALL_SEATS).item(get(stepping.MOVER) - 1), None)
        if not b.library.ruleset.scoring or self._seats == 1:
            return
        scores, first = b.call(seen_scores, self.viewer), len(self._names)
        self._names += [f"{name}.{part}" for name in names for part in ("score", "score behind")]
        with b.counting(scores.length) as place:
            at = b.let(features.seat_place(get(layout.ALL_SEATS).item(place)) * 2 + first, "at")
            features.put(b, at, scores.item(place))
            features.put(b, at + 1, scores.item(self.viewer - 1) - scores.item(place))

    def _add_field(self, field: Field, name: str, kind: Kind | None) -> None:
        """A deck, or a secret list that the seat has not seen, shows only its size."""
        b, features, first = self.b, self._features, len(self._names)
        parts = [".count"] if field.cards is not None else features.names(field.type, kind)
        own = [*parts, *([".is_seen"] if field.seen_by else [])]
        holders = {
            None: [""],
            Sort.PLAYER: features.seat_names(),
            Sort.SPACE: member_names(b.library, SPACE),
        }
        self._names += [
            f"{it}{'.' * bool(it)}{name}{part}" for it in holders[field.holder] for part in own
        ]
        if field.seen_by and field.card_type:
            self._cards_at[field] = first + bool(field.type.item), len(own)
        with b.each_holder(field) as holder:
            place: Value = as_value(0)
            if holder:
                place = (
                    features.seat_place(*holder)
                    if field.holder is Sort.PLAYER
                    else get(layout.INDEX, *holder)
                )
            at, value = b.let(place * len(own) + first, "at"), get(field, *holder)
            is_seen: Value = as_value(field.cards is None)
            if field.seen_by:
                is_seen = b.let(
                    apply(Op.OVERLAP, get(field.seen_by, *holder), apply(Op.ONLY, self.viewer))
                )
            with b.when(is_seen):
                features.write(b, at, value, kind)
                if field.seen_by:
                    features.put(b, at + len(parts))
            if field.type.item and not field.type.key:
                with b.when(~is_seen):
                    features.put(b, at, value.length)

    def add_questions(self, questions: list[Answers]) -> None:
        for question in questions:
            with self.b.when(get(ASKING).same(question.topic)):
                self._add(f"asked {question.name}", as_value(True), None)
                for field in question.shown.values():
                    self._add(f"{question.name}.{field.name}", get(field), field.kind)

    def add_frame(self, frame: ShownFrame) -> None:
        """Adds where a rule has stopped, and those of its locals that still matter there."""
        site = get(frame.site)
        for number in range(1, frame.sites + 1):
            self._add(f"{frame.name} at {number}", site.same(number), None)
        for name, field, sites in frame.locals:
            with self.b.when(apply(Op.HAS_ITEM, Const(sites, NUMBERS), site)):
                self._add(f"{frame.name}.{name}", get(field), None)


def can_learn_cards(ruleset: t.Ruleset) -> bool:
    """Whether a secret can take a card that is not straight from a deck, or be hidden again."""
    changes: list[tuple[t.Part | None, t.Field, t.Expression | None]]
    changes = [(it.starting.formula, it, None) for it in ruleset.state]
    for part in _all_parts(ruleset):
        if isinstance(part, t.Assign) and isinstance(part.target, t.Read):
            changes.append((part.value, part.target.field, part.target.owner))
        elif isinstance(part, t.Op) and part.name in ("put on", "put under", "shuffle into"):
            cards, pile = part.arguments[:2]
            changes += [(cards, pile.field, None)] if isinstance(pile, t.Read) else []
        elif isinstance(part, t.Op) and part.name in ("peek", "hide"):
            secret = part.arguments[0]
            changes += [(secret, secret.field, None)] if isinstance(secret, t.Read) else []
    kinds = {deck.kind.items for deck in ruleset.state if deck.cards is not None}

    def is_from_elsewhere(value: t.Part, field: t.Field, owner: t.Expression | None) -> bool:
        if isinstance(value, t.Op) and value.name in ("draw", "remove"):
            return value.name == "remove" and is_from_elsewhere(value.arguments[0], field, owner)
        if isinstance(value, t.Read) and value.field is field and owner and value.owner:
            return value.owner.span.text != owner.span.text
        if isinstance(value, t.Local | t.Read | t.Call | t.Ask):
            return (value.kind.item or value.kind) in kinds
        return any(is_from_elsewhere(part, field, owner) for part in t.parts_of(value))

    return any(
        value and is_from_elsewhere(value, field, owner)
        for value, field, owner in changes
        if field.is_secret and not field.is_top and (field.kind.item or field.kind) in kinds
    )
