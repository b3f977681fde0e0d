"""Typed statements and comprehensions to Python statements."""

from __future__ import annotations

from moviesdsl import limits
from moviesdsl.checker import builtins
from moviesdsl.checker import typed as t
from moviesdsl.compiler.expressions import Expressions
from moviesdsl.runtime.state import EVERYONE

_LONGEST_ELIF_CHAIN = 20

# For each verb: the lines before the loops, inside them, and what is given at the end.
_LOOPS = {
    "list": ("found = []", "found.append({item})", "found"),
    "map": ("found = {{}}", "key = {key}; found[key] = {item}", "found"),
    "count": ("found = 0", "found += 1", "found"),
    "sum": ("found = 0", "found += {item}", "found"),
    "any": ("", "if {item}: return True", "False"),
    "all": ("", "if not {item}: return False", "True"),
    "first": ("", "return {item}", "{blank}"),
    "min": ("top = None", "key = {item}\nif top is None or key < top: top = key", "top or 0"),
    "max": ("top = None", "key = {item}\nif top is None or key > top: top = key", "top or 0"),
    "best": (
        "top = None; found = {blank}",
        "item = {item}; key = {key}\nif top is None or key > top: top = key; found = item",
        "found",
    ),
    "worst": (
        "top = None; found = {blank}",
        "item = {item}; key = {key}\nif top is None or key < top: top = key; found = item",
        "found",
    ),
    "ties": (
        "top = None; found = []",
        "item = {item}; key = {key}\nif top is None or key > top: top = key; "
        "found = [item]\nelif key == top: found.append(item)",
        "found",
    ),
    "sorted": (
        "found = []; keys = []",
        "item = {item}; found.append(item); keys.append({key})",
        "in_order(found, keys)",
    ),
}


class Statements(Expressions):
    """Writes the body of one function."""

    result: t.Variable | None = None
    is_tactic = False

    def body(self, statements: list[t.Statement]) -> None:
        for statement in statements:
            self.block.span = statement.span
            self._statement(statement)

    def give_result(self) -> None:
        result = self.variable(self.result) if self.result else "None"
        self.block.line(
            f"return {result} if answered else NO_ANSWER" if self.is_tactic else f"return {result}"
        )

    def charge(self, steps: str) -> None:
        self.block.line(f"g.steps -= {steps}")
        self.block.line("if g.steps < 0: out_of_steps()")

    def _statement(self, statement: t.Statement) -> None:
        block = self.block
        match statement:
            case t.Assign():
                target = statement.target
                field = target.field if isinstance(target, t.Read) else statement.bound_for
                self.face_down = field.owner if field and field.is_secret else ""
                self._assign(target, statement.value)
                self.face_down = ""
            case t.Do(action=t.Op(name="reveal" | "hide") as action):
                self._change_secret(action)
            case t.Do():
                block.line(self.code(statement.action))
            case t.Say() if self.functions.is_watched:
                audience = (
                    f"audience({self.code(statement.audience)})" if statement.audience else "None"
                )
                block.line(f"g.game.host.say({self.code(statement.text)}, {audience})")
            case t.Return(value=t.Expression() as value):
                block.line(f"return {self.code(value)}")
            case t.Return():
                self.give_result()
            case t.If():
                self._if(statement)
            case t.For():
                self._open_for(statement.variable, statement.among, *statement.body)
                self.body(statement.body)
                block.close()
            case t.While():
                outer, block.loop = block.loop, statement.span
                block.open(f"while {self.code(statement.condition)}:")
                self.charge(
                    str(self.functions.survey.pass_charge(statement.condition, *statement.body))
                )
                self.body(statement.body)
                block.close()
                block.loop = outer

    def _assign(self, target: t.Local | t.Read, value: t.Expression) -> None:
        if isinstance(target, t.Local):
            self.block.line(f"{self.variable(target.variable)} = {self.code(value)}")
            if self.is_tactic and target.variable is self.result:
                self.block.line("answered = True")
        elif target.field is builtins.STATE["player", "out"]:
            self.block.line(f"set_out(g, {self.owner(target)}, {self.code(value)})")
        elif target.field is builtins.STATE["table", "current"]:
            self.block.line(f"g.current = present({self.code(value)})")
        else:
            self.block.line(f"{self.place(target)} = {self.code(value)}")

    def _change_secret(self, action: t.Op) -> None:
        secret, *audience = action.arguments
        assert isinstance(secret, t.Read)
        holder, seen_by = self.module.fresh("t"), f"seen_{self.functions.attribute(secret.field)}"
        self.block.line(f"{holder} = present({self.owner(secret)})")
        if action.name == "reveal" and self.functions.is_watched:
            slot = self.module.constant(self.functions.slot(secret.field))
            self.block.line(f"g.game.host.turning_up({holder}, {slot})")
        if action.name == "hide":
            self.block.line(
                f"{holder}.{seen_by} = {f'{holder}.bit' if secret.field.owner == 'player' else 0}"
            )
        else:
            self.block.line(
                f"{holder}.{seen_by} |= "
                f"{f'seats_in({self.code(audience[0])})' if audience else EVERYONE}"
            )

    def _if(self, statement: t.If) -> None:
        block = self.block
        # Python nests each `elif` inside the last, so a long chain is written flat, with a flag.
        flag = self.module.fresh("t") if len(statement.branches) > _LONGEST_ELIF_CHAIN else ""
        if flag:
            block.line(f"{flag} = True")
        for place, branch in enumerate(statement.branches):
            block.span = branch.condition.span
            word = f"if {flag} and" if flag else "elif" if place else "if"
            block.open(f"{word} {self.code(branch.condition)}:")
            if flag:
                block.line(f"{flag} = False")
            self.body(branch.body)
            block.close()
        if statement.otherwise:
            block.open(f"if {flag}:" if flag else "else:")
            self.body(statement.otherwise)
            block.close()

    def _open_for(self, variable: t.Variable, among: t.Expression, *body: t.Part) -> None:
        items, each = self.module.fresh("t"), self.functions.survey.pass_charge(*body)
        self.block.line(f"{items} = {self.code(among)}")
        self.charge(f"len({items})" + f" * {each}" * (each > 1))
        self.block.open(f"for {self.variable(variable)} in {items}:")

    def loop(self, loop: t.Loop) -> None:
        """As the whole body of a function."""
        block, blank = self.block, self.module.constant(loop.kind.blank)
        before, inside, given = _LOOPS[loop.verb]
        block.line(before.format(blank=blank) or "pass")
        depth = block.depth
        for clause in loop.clauses:
            self._open_for(clause.variable, clause.among, loop)
            if clause.condition:
                block.line(f"if not {self.code(clause.condition)}: continue")
        parts = {"item": self.code(loop.item), "key": self.code(loop.key) if loop.key else "item"}
        for line in inside.split("\n"):
            block.line(line.format(**parts))
        block.depth = depth
        if (
            len(loop.clauses) > 1
            and loop.kind.family in ("list", "map")
            and loop.verb not in ("first", "best", "worst")
        ):
            block.line(f"if len(found) > {limits.LIST_ITEMS}: too_long()")
        block.line(f"return {given.format(blank=blank)}")
