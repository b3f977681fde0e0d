"""Reads rules aloud, for those that their author gave no sentence."""

from __future__ import annotations

import re
from collections.abc import Callable

from moviesdsl.common.amounts import Currency
from moviesdsl.common.diagnostics import listing
from moviesdsl.language.syntax import tree as t

_JOINED = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "in": "is among",
    "not in": "is not among",
    "and": "and",
    "or": "or",
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "mod": "modulo",
    "to": "to",
}
_TIGHTNESS = {"if": 0, "or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "mod": 6}
_CHANGES = {
    "=": "is",
    "+=": "goes up by",
    "-=": "goes down by",
    "*=": "is multiplied by",
    "/=": "is divided by",
}
_FUNCTIONS = {
    "count": "the number of {}",
    "sum": "the total of {}",
    "any": "at least once, {}",
    "all": "always, {}",
    "first": "the first of {}",
    "last": "the last of {}",
    "random": "one at random of {}",
    "best": "the highest of {}",
    "worst": "the lowest of {}",
    "ties": "those highest of {}",
    "min": "the lowest of {}",
    "max": "the highest of {}",
    "reversed": "the reverse of {}",
    "shuffled": "a new order of {}",
    "others": "everyone but {}",
    "right_of": "the player before {}",
    "next_after": "the next to play after {}",
    "partners": "the partners of {}",
    "left_of": "the player after {}",
    "neighbours": "the spaces next to {}",
}
_BUILT_IN = {
    "current": "the current player",
    "players": "the players still in",
    "seats": "the players",
    "minutes": "the number of minutes played",
}
_ADJECTIVE = re.compile(
    r"\w{2,}(?<!e)ed|\w{2,}(able|ible|ful|less|ous)|(in|on|at|under) .+|out|alive|dead|asleep|awake"
    r"|active|safe|ready|free|open|empty|busy|stuck|hidden|frozen|broken|taken|done|\w+rupt"
)
_PLURAL_VERBS = {"is": "are", "goes": "go", "becomes": "become"}
_NOT_NOUNS = ("may ", "must ", "is ", "has ", "can ")


def words_of(name: str) -> str:
    return name.replace("_", " ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", '."', '!"', '?"', "?")))


def _as_predicate(state: str, holds: bool, sources: list[str]) -> str:
    """What is said of something that has this yes-or-no state, such as `is not alive`."""
    verb, _, rest = state.partition(" ")
    negation = "" if holds else " not"
    if rest and verb in ("is", "was", "may", "must", "can", "will"):
        return f"{verb}{negation} {rest}".replace("can not", "cannot")
    if rest and verb == "has" and _ADJECTIVE.fullmatch(rest):
        return f"has{negation} {rest}"
    if _ADJECTIVE.fullmatch(state):
        return f"is{negation} {state}"
    # The rules' own words may show that it is a noun, and which article it takes.
    as_noun = rf"\b(an?) {re.escape(state)}(?=[.,;?!]| (?:on|for|from|to|at|in|is|and|or)\b)"
    if found := re.search(as_noun, "\n".join(sources), re.IGNORECASE):
        return f"has {found[1].lower() if holds else 'no'} {state}"
    # It may be a noun, one or many, or anything else, and only quotes are right for them all.
    return f'is{negation} marked "{state}"'


def _agreeing(verb: str, subject: t.Node) -> str:
    """`go up by` for `goes up by`, after a name such as `coins` or `cards_in_hand`."""
    name = subject.name if isinstance(subject, t.Attribute) else subject
    if not isinstance(name, t.Name) or name.text == "minutes":
        return verb
    noun = re.split("_(?:of|in|on|for|per|to|left|held)(?:_|$)", name.text)[0]
    first, space, rest = verb.partition(" ")
    is_plural = re.search(r"\w[^sui_]s$", noun) is not None
    return _PLURAL_VERBS.get(first, first) + space + rest if is_plural else verb


class Prose:
    """Turns expressions and statements into English.

    `figure` gives the real number behind a name, if it has one. `proper` gives the words for one
    that takes no "the", such as `B2`. `board` is the name of the game's grid or track, and
    `sources` is the text of its files.
    """

    def __init__(
        self,
        figure: Callable[[t.Name], str | None],
        proper: Callable[[t.Name], str | None],
        currency: Currency,
        board: str,
        sources: list[str],
    ) -> None:
        self.figure, self.proper, self.currency, self.board = figure, proper, currency, board
        self.sources = sources
        self.standing_for: dict[str, str] = {}  # `p` in `for p in players` is read as "player"

    def noun(self, name: str) -> str:
        words = words_of(name)
        return _BUILT_IN.get(name) or (
            f'"{words}"' if words.startswith(_NOT_NOUNS) else f"the {words}"
        )

    def of(self, node: t.Node, inside: int = 0) -> str:
        match node:
            case t.Name():
                if node.text in self.standing_for:
                    return f"that {self.standing_for[node.text]}"
                if proper := self.proper(node):
                    return proper
                figure = self.figure(node)
                return self.noun(node.text) + f" ({figure})" * (figure is not None)
            case t.Number():
                return self.currency.show(int(node.value)) if node.is_money else node.span.text
            case t.Text():
                return f'"{self.text(node)}"'
            case t.Attribute():
                return self._belonging(node)
            case t.Operation():
                return self._operation(node, inside)
            case t.Call():
                return self._call(node)
            case t.Comprehension():
                return self._comprehension(node)
            case t.Roll(count=t.Node() as count) if count.span.text != "1":
                return f"the total of {self.of(count, 9)} rolls of {self.of(node.die)}"
            case t.Roll():
                return f"a roll of {self.of(node.die)}"
            case t.Usual():
                changes = [
                    f"{self.of(a.value)} as {self.noun(a.name.text)}"
                    if a.name
                    else self.of(a.value)
                    for a in node.arguments
                ]
                return "the usual rule" + f", with {listing(changes)}" * bool(changes)
            case t.InlineAsk():
                return f"the answer of {self.of(node.who)} to {self.of(node.prompt)}"
            case t.Ask():
                return f'the answer of {self.of(node.who)} to "{words_of(node.name.text)}"'
        return node.span.text

    def _belonging(self, node: t.Attribute) -> str:
        owner, name = self.of(node.owner, 9), words_of(node.name.text)
        is_noun = isinstance(node.owner, t.Name | t.Attribute) and " of " not in owner
        return f"{owner}'s {name}" if is_noun and owner[-1] != "s" else f"the {name} of {owner}"

    def text(self, node: t.Text) -> str:
        return "".join(
            part if isinstance(part, str) else f"[{self.of(part)}]" for part in node.parts
        )

    def condition(self, node: t.Node, inside: int = 0, holds: bool = True) -> str:
        if isinstance(node, t.Attribute):
            predicate = _as_predicate(words_of(node.name.text), holds, self.sources)
            return f"{self.of(node.owner, 9)} {predicate}"
        if isinstance(node, t.InlineAsk) and node.shape is None:
            return f"{self.of(node.who)} says {'yes' if holds else 'no'} to {self.of(node.prompt)}"
        is_clause = isinstance(node, t.Operation) or (
            isinstance(node, t.Call) and node.name.text in ("any", "all")
        )
        if is_clause:
            return self.of(node, inside) if holds else f"it is not so that {self.of(node, 9)}"
        return f"{self.of(node)} is {'yes' if holds else 'no'}"

    def _operation(self, node: t.Operation, inside: int) -> str:
        sign, parts = node.operator, node.operands
        tightness = _TIGHTNESS.get(sign, 4 if sign in _JOINED else 9)
        if sign in ("and", "or"):
            text = f" {sign} ".join(self.condition(part, tightness) for part in parts)
        elif sign in _JOINED:
            verb = _agreeing(_JOINED[sign], parts[0])
            text = f"{self.of(parts[0], tightness)} {verb} {self.of(parts[1], tightness + 1)}"
        elif sign == "if":
            text = (
                f"{self.of(parts[1], 1)} if {self.condition(parts[0], 1)}, "
                f"and otherwise {self.of(parts[2])}"
            )
        elif sign == "not":
            text = self.condition(parts[0], 9, holds=False)
        elif sign == "list":
            text = listing(map(self.of, parts), most=8) or "nothing"
        elif sign == "map":
            pairs = zip(parts[::2], parts[1::2], strict=True)
            entries = (f"{self.of(item, 9)} for {self.of(key, 9)}" for key, item in pairs)
            text = listing(entries, most=8) or "nothing"
        else:
            shapes = {
                "% of": "{}% of {}",
                "%": "{}%",
                "of": "{} of {}",
                "negate": "-{}",
                "index": "{} for {}",
                "draw": "a card drawn from {}",
            }
            text = (
                shapes[sign].format(*(self.of(part, 9) for part in parts))
                if sign in shapes
                else node.span.text
            )
        return f"({text})" if tightness < inside else text

    def _call(self, node: t.Call) -> str:
        name, given = node.name.text, [self.of(argument.value, 1) for argument in node.arguments]
        if name in ("any", "all") and isinstance(loop := node.arguments[0].value, t.Comprehension):
            among = f"for {'some' if name == 'any' else 'every'} {self._clauses(loop)}"
            return f"{among}, {self.condition(loop.item)}"
        if name == "count" and given and given[0].startswith("each "):
            return f"one for {given[0]}"
        if name in ("take", "skip") and len(given) == 2:
            first = "the first" if given[0] == "1" else f"the first {given[0]}"
            return f"{first} of {given[1]}" if name == "take" else f"all but {first} of {given[1]}"
        if name in _FUNCTIONS:
            return _FUNCTIONS[name].format(listing(given))
        if (figure := self.figure(node.name)) is not None:
            return f"{self.noun(name)} ({figure})"
        joiner = " " if name.endswith(("_of", "_in", "_to", "_at", "_by")) else " for "
        return self.noun(name) + f"{joiner}{listing(given)}" * bool(given)

    def _each(self, name: t.Name, among: t.Node) -> str:
        noun = re.sub("^(each|every) ", "", words_of(name.text))
        if len(noun) == 1 or noun in ("each", "every"):
            text = among.span.text
            noun = (
                "player"
                if text in ("players", "seats") or text.startswith(("others", "clockwise"))
                else "space"
                if text == self.board
                else "one"
            )
        if noun != words_of(name.text):
            self.standing_for[name.text] = noun
        return (
            noun
            if isinstance(among, t.Name) and among.text in ("players", "seats", self.board)
            else f"{noun} of {self.of(among, 1)}"
        )

    def _clauses(self, node: t.Comprehension) -> str:
        return " and ".join(
            self._each(clause.name, clause.among)
            + (f" where {self.condition(clause.condition)}" if clause.condition else "")
            for clause in node.clauses
        )

    def _comprehension(self, node: t.Comprehension) -> str:
        is_plain, clauses = node.item == node.clauses[0].name, self._clauses(node)
        text = f"{'' if is_plain else self.of(node.item, 1) + ' for '}each {clauses}"
        return f"{text}, by {self.of(node.order)}" if node.order else text

    def change(self, subject: str, target: t.Node, sign: str, value: t.Node) -> str:
        return f"{subject} {_agreeing(_CHANGES[sign], target)} {self.of(value)}"

    def when(self, condition: t.Node | None) -> str:
        return f" when {self.condition(condition)}" if condition else ""

    def steps(self, body: list[t.Node]) -> str:
        """What is only said is left out, unless that is all there is."""
        real = [node for node in body if not isinstance(node, t.Note)]
        real = [node for node in real if not (isinstance(node, t.Command) and node.verb == "wait")]
        doing = [node for node in real if not (isinstance(node, t.Command) and node.verb == "say")]
        if not doing:
            return (
                "; ".join([*map(self._step, real), "nothing else happens"])
                if real
                else "nothing happens"
            )
        return "; ".join(map(self._step, doing))

    def _inner(self, body: list[t.Node]) -> str:
        text = self.steps(body).removesuffix("; nothing else happens")
        return f"({text})" if "; " in text else text

    def _step(self, node: t.Node) -> str:
        match node:
            case t.Let():
                return self.change(self.noun(node.name.text), node.name, "=", node.value)
            case t.Assign(operator="="):
                verb = _agreeing("becomes", node.target)
                return f"{self.of(node.target)} {verb} {self.of(node.value)}"
            case t.Assign():
                return self.change(self.of(node.target), node.target, node.operator, node.value)
            case t.If():
                cases = [
                    f"if {self.condition(each.condition)}, {self._inner(each.body)}"
                    for each in node.branches
                ]
                return ", or else ".join(
                    cases + ([self._inner(node.otherwise)] if node.otherwise else [])
                )
            case t.For():
                return f"for each {self._each(node.name, node.among)}, {self._inner(node.body)}"
            case t.While():
                return f"for as long as {self.condition(node.condition)}, {self._inner(node.body)}"
            case t.Put():
                return f"put {self.of(node.cards)} {node.side} {self.of(node.pile)}"
            case t.ShuffleInto():
                return f"shuffle {self.of(node.cards)} into {self.of(node.pile)}"
            case t.Command(verb="wins", subject=t.Node() as winner):
                return f"{self.of(winner)} wins, and the game ends at once"
            case t.Command(subject=None):
                return "that is all"
            case t.Command(verb="run", subject=t.Call() as call):
                given = listing(self.of(argument.value) for argument in call.arguments)
                return f'"{words_of(call.name.text)}" happens' + f" with {given}" * bool(given)
            case t.Command(verb="run", subject=t.Name() as name):
                return f'"{words_of(name.text)}" happens'
            case t.Command(verb="run", subject=t.Node() as usual):
                return f"follow {self.of(usual)}"
            case t.Command(subject=t.Node() as subject):
                return (
                    f"{node.verb} {self.of(subject)}"
                    + (f" to {self.of(node.audience)}" if node.audience else "")
                    + ", until it changes" * node.until_changed
                )
        return node.span.text
