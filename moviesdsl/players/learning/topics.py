"""Each question as the learner sees it: the pieces of its answer, and their features."""

from __future__ import annotations

from dataclasses import dataclass, field

from moviesdsl.common.kinds import NUMBER, PLAYER, SPACE, YES_NO, Kind
from moviesdsl.engine.core import module
from moviesdsl.engine.core.policy_vm import MOST_FEATURES, SAMPLED_OF_A_PIECE
from moviesdsl.engine.loader import Rules
from moviesdsl.language.checker import typed
from moviesdsl.language.checker.coercion import fit
from moviesdsl.language.checker.questions import strategy_scope
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.second_person import SecondPerson
from moviesdsl.players.learning.candidates import (
    Candidate,
    checked,
    free_name,
    free_variables,
    parsed,
)
from moviesdsl.players.learning.features import Finder
from moviesdsl.players.learning.singled_out import singled_out
from moviesdsl.players.learning.unshown import unshown

# Only the plainest features are kept, since each takes time to compile and to note in a fork.
_MOST_OF_A_QUESTION, _MOST_OF_A_PIECE = 200, 60
_MOST_NAMED = 30  # options that are each tried by name: enough for a board of 5 by 6
_ROOM_FOR_A_PIECE = 100  # features: its own, its named options and its limits


@dataclass
class TopicPiece:
    name: str
    style: str
    kind: Kind
    item: str = ""  # what each option or key is called
    # As a strategy can write them: any of among, lowest, highest and step.
    limits: dict[str, Candidate] = field(default_factory=dict)
    features: list[int] = field(default_factory=list)
    named: dict[int, str] = field(default_factory=dict)  # features that hold for just one option
    is_all_named: bool = False  # its options are always just those
    # The features that are the least and the most that can be answered, where those vary.
    lowest: int | None = None
    highest: int | None = None

    @property
    def item_kind(self) -> Kind:
        return {"several": self.kind.items, "spread": self.kind.keys}.get(self.style, self.kind)


def _counted_out(among: typed.Expression) -> list[str]:
    """The numbers of a short, fixed `a to b`."""
    match among:
        case typed.Op(name="to", arguments=[typed.Const(value=int(a)), typed.Const(value=int(b))]):
            return [str(n) for n in range(a, b + 1)] if b - a < _MOST_NAMED else []
    return []


class Topic:
    def __init__(self, rules: Rules, number: int) -> None:
        self.number, self.question = number, rules.ruleset.questions[number]
        self.lowered: module.Question = rules.programs.module.questions[number]
        self.rules, self.name = rules, self.question.name
        self.is_form = not self.lowered.listed and bool(self.question.record)
        self.features: list[Candidate] = []
        self.pieces: list[TopicPiece] = []
        self._scope = scope = strategy_scope(rules.checker, rules.linked.layers[-1], self.question)
        self.typed = typed.Topic(self.question, scope.offered, [])
        # A strategy may see a secret that is passed to its question, but the seat has not.
        self._secret = [
            variable
            for variable, each in zip(
                self.question.parameters, self.lowered.parameters, strict=True
            )
            if each.sources and not each.is_in_prompt
        ]
        self.unshown = unshown(rules.ruleset, self.question)
        self.usual = scope.offered["usual"]
        self.has_usual = any(each.strategy == "bot" for each in self.question.tactics)
        self.is_in_variant = self.question.span.source.name != rules.files[0].name
        self.currency = rules.ruleset.currency
        self.has_scores = bool(rules.ruleset.scoring)
        self.is_text = self.lowered.is_only_words
        self._seen = [each for each in reversed(scope.parameters) if each not in self._secret]
        self._seen += [self.usual] if self.has_usual and not self.lowered.listed else []
        self.needing_usual: set[int] = set()
        self.conditions = 0  # the first so many features are for the whole question
        self._has_namesakes = sum(it.name == self.name for it in rules.ruleset.questions) > 1
        # See `namesakes.py`. These include itself.
        self.namesakes = [self]
        self.same_features: dict[int, dict[int, int]] = {}  # for each of the others
        self.unshared: set[int] = set()
        self.can_have_lines = True

    @property
    def sample_size(self) -> int:
        """How many numbers a sample notes: each feature's two ends, and some for each piece."""
        return 2 * len(self.features) + len(SAMPLED_OF_A_PIECE) * len(self.pieces)

    def find_features(self) -> None:
        question, scope = self.question, self._scope
        for feature in self._found(scope, [])[:_MOST_OF_A_QUESTION]:
            self._add(feature, None)
        self.conditions = len(self.features)
        blanks = question.blanks
        if self.lowered.listed and question.record:
            blanks = [typed.Blank("answer", question.answer.kind, "one", {})]
        earlier: list[typed.Variable] = []
        # A price is best worked out once the rest is known, unless another blank goes by it.
        parts = typed.walk(*(limit for blank in blanks for limit in blank.limits.values()))
        read = {part.field for part in parts if isinstance(part, typed.Read)}
        for blank in sorted(blanks, key=lambda it: it.style == "number" and it.field not in read):
            value = typed.Variable(blank.name, blank.kind)
            piece = typed.AnswerPart(blanks.index(blank), blank, value, None)
            self._add_piece(scope.inner(*earlier), piece, earlier)
            if blank.style not in ("filled", "number") or blank.field in read:
                earlier = [*earlier, value]

    def _found(self, scope: Scope, more: list[typed.Variable]) -> list[Candidate]:
        seen = [each for each in self._seen if not (more and self.is_form and each is self.usual)]
        seen = [each for each in seen if scope.locals.get(each.name, each) is each]
        finder = Finder(scope, [*seen[:1], *more, *seen[1:]])
        found = finder.features(self.question.lines["prompt"])
        reader = SecondPerson(self.rules.linked, self.rules.ruleset, [it.value for it in found])
        with reader.calling({it.item: "it" for it in self.pieces if it.item}):
            return [it for it in found if reader.can_be_followed(parsed(it.text))]

    def _add(self, feature: Candidate, place: int | None) -> int:
        span, value = feature.value.span, feature.value
        if feature.kind == YES_NO:
            ways = (typed.Const(span, NUMBER, each) for each in (1, 0))
            value = typed.Op(span, NUMBER, "if", [value, *ways])
        own = self.question.parameters
        taken = [*own, *(each for each in feature.variables if each not in own)]
        self.typed.features.append(typed.Function.giving("feature", taken, fit(value, NUMBER, "")))
        self.typed.piece_of.append(place)
        self.needing_usual |= {len(self.features)} if self.usual in taken else set()
        self.features.append(feature)
        return len(self.features) - 1

    def _add_piece(
        self, scope: Scope, its: typed.AnswerPart, earlier: list[typed.Variable]
    ) -> None:
        place, blank, style, item = len(self.pieces), its.blank, its.blank.style, None
        piece = TopicPiece(blank.name, style, blank.kind, limits=self._limits(scope, blank))
        if style in ("one", "several", "spread"):
            kind = piece.item_kind
            nouns = [kind.written] if kind == SPACE or kind.name else []
            wanted = ["other"] if kind == PLAYER else nouns
            piece.item = free_name(scope, *wanted, "each" if style == "spread" else "option")
            item = its.item = typed.Variable(piece.item, kind)
            scope = scope.inner(item)
        self.pieces.append(piece)
        self.typed.pieces.append(its)
        is_full = len(self.features) > MOST_FEATURES - _ROOM_FOR_A_PIECE
        if style in ("text", "filled", "yes or no") or is_full:
            return
        own = [item] if item else earlier
        if item:
            among = blank.limits.get("among")
            piece.is_all_named = isinstance(among, typed.Const) and item.kind.family == "choice"
            for text in self._named(scope, blank, item.kind):
                if test := checked(scope, f"{item.name} == {text}"):
                    piece.named[self._add(test, place)] = text
        if (most := piece.limits.get("highest")) and not isinstance(most.value, typed.Const):
            piece.highest = self._add(most, place)
        if (least := piece.limits.get("lowest")) and not isinstance(least.value, typed.Const):
            piece.lowest = self._add(least, place)
        found = self._found(scope, [item, *earlier] if item else earlier[::-1]) if own else []
        texts = {self.features[feature].text for feature in piece.named}
        found = [it for it in found if it.text not in texts and {*it.variables} & {*own}]
        # Those that go by most of the form first: they are the likeliest to be its price.
        found.sort(key=lambda it: -len({*it.variables} & {*own}))
        piece.features = [self._add(feature, place) for feature in found[:_MOST_OF_A_PIECE]]

    def _named(self, scope: Scope, blank: typed.Blank, kind: Kind) -> list[str]:
        ruleset, among = scope.checker.ruleset, blank.limits.get("among")
        names = [word.name for word in ruleset.choices.get(kind, [])]
        if kind == SPACE and (track := ruleset.track):
            names = [f"space_at({number})" for number in range(track.first, track.last + 1)]
            names = names if len(names) <= _MOST_NAMED else []
        elif kind == SPACE and ruleset.rows * ruleset.columns <= _MOST_NAMED:
            rows, columns = range(ruleset.rows), range(ruleset.columns)
            names = [f"{chr(ord('A') + row)}{column + 1}" for row in rows for column in columns]
        elif kind == PLAYER:
            partner = ["first(partners(player))"] if ruleset.seating.teams else []
            return ["player", "left_of(player)", *partner]
        elif among and not names:
            written = (part for part in typed.walk(among) if isinstance(part, typed.Const))
            names = [part.span.text for part in written if part.kind == kind]
            names = _counted_out(among) or names
        names += singled_out(ruleset).get(kind, [])
        return list(dict.fromkeys(names))[:_MOST_NAMED]

    def _limits(self, scope: Scope, blank: typed.Blank) -> dict[str, Candidate]:
        """Writes each as the question does if a strategy can, or else as it is offered."""
        limits = {}
        for name, limit in blank.limits.items():
            text = " ".join(limit.span.text.split())
            written = checked(scope, text) or checked(scope, f"[{text}]")
            if written and not self.is_form and written.variables != free_variables(limit):
                written = None  # in a question asked on the spot, `player` may be someone else
            if written and {*written.variables} & {*self._secret}:
                written = None
            offered = "options" if name == "among" else name
            is_offered_best = self.question.has_options or self._has_namesakes
            if offered in scope.offered and (not written or is_offered_best):
                written = _offered(scope, offered) or written
            if written:
                limits[name] = written
        if self.lowered.listed and (options := _offered(scope, "options")):
            limits["among"] = options
        return limits


def _offered(scope: Scope, name: str) -> Candidate | None:
    """What the question offers a strategy under this name, unless the rules hide that."""
    found = checked(scope, name)
    return found if found and found.variables == [scope.offered.get(name)] else None
