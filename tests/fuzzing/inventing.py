"""Makes up whole games that use all of the language. Nearly all are correct, and most play through.

Whatever a game works out is both said and folded into the scores. Each is for three players, has
the kinds of seat `bot` and `rival`, and is over within `TURNS` turns.
"""

from fuzzing import digests
from fuzzing.patterns import FIXTURES, SHAPES, STATEMENTS
from fuzzing.phrases import ACTING, GAMBLING, Phrases, Scope, written

TURNS = 6
_HOLDERS = {"table": "", "player": "@P.", "space": "@S."}


def invented(random):
    return _Inventor(random).game()


def _indented(lines):
    return [f"    {line}" for line in lines]


def _tamed(kind, value):
    """What is kept from turn to turn must not grow without end."""
    if kind in ("N", "G"):
        return f"{value} mod 1000"
    if kind == "T":
        return f'join(take(3, words({value})), " ")'
    return f"take(6, {value})" if kind[0] == "L" else value


class _Inventor:
    def __init__(self, random):
        self.random, self.phrases = random, Phrases(random, risk=random.choice([0, 0, 0, 0.1]))
        self.value, self.fill, self.name = self.phrases.value, self.phrases.fill, self.phrases.name
        self.digests, self.lines = digests.Digests(), []
        self.changes = []  # statements for the state and the rules that have been declared
        self.musts = []  # what every turn works out, so that it is not left to chance
        self.tactics = {"bot": [], "rival": []}

    def maybe(self, share=0.5):
        return self.random.random() < share

    def some(self, fewest, most):
        return range(self.random.randint(fewest, most))

    def game(self):
        parts = [self.state] * 5 + [self.formula] * 3 + [self.question, self.rule] * 2
        for declare in self.random.sample(parts, len(parts)):
            declare()
        self.course(self.form())
        for name, lines in self.tactics.items():
            self.lines += [f"strategy {name}:", *_indented(lines or ['"Leaves it to chance."'])]
        shown = self.random.choice(["", '    shown as "pen of {inmate} for {keeper}"\n'])
        start = f'game "Invented"\nplayers 3\n{FIXTURES}{shown}{digests.STATE}'
        return start + "\n".join([*self.lines, *self.digests.rules.values()]) + "\n"

    def parameters(self):
        """The names with their kinds, as they are declared, and a pattern for the arguments."""
        names = [(self.name("given"), self.phrases.kind()) for _ in self.some(0, 2)]
        declared = ", ".join(f"{name}: {written(kind)}" for name, kind in names)
        given = ", ".join(f"@{kind}" for _, kind in names)
        return names, f"({declared})" * bool(names), f"({given})" * bool(names)

    # ---- State and formulas

    def state(self):
        name, kind = self.name("kept"), self.phrases.kind()
        owner, is_secret = self.random.choice(list(_HOLDERS)), self.maybe(0.4)
        holder = {"player": [("player", "P")], "space": [("space", "S")]}.get(owner, [])
        start = self.value(kind, Scope(GAMBLING).knowing(*holder), 1)
        place, declared = _HOLDERS[owner] + name, f"{name}: {written(kind)}"
        if self.maybe(0.2):
            declared, kind = f"{name}[player]: {written(kind)}", f"MP{kind}"
        self.lines += [f"{owner} has:", f"    {'secret ' * is_secret}{declared} = {start}"]
        self.phrases.declare(kind, place)
        self.changes += [f"{place} = {_tamed(kind, f'@{kind}')}", *self.changes_to(place, kind)]
        if kind[0] == "L":
            self.changes += [f"!let {self.name('drawn')} = draw {place}"]
        if kind[0] == "L" and owner == "table":
            self.phrases.declare(kind[1:], f"(draw {name} if count({name}) > 0 else @{kind[1:]})")
        if is_secret:
            self.changes += [f"reveal {place}", f"reveal {place} to %LP", f"hide {place}"]
            self.phrases.declare("B", f"seen({place})")
            self.phrases.declare("B", f"seen({place}, @P)")

    def changes_to(self, place, kind):
        if kind in ("N", "G"):
            return [f"{place} += @N mod 9", f"{place} -= 1.5", f"{place} *= 1.5", f"{place} /= 2"]
        if kind[0] == "L":
            item = kind[1:]
            return [f"{place} += @{item}", f"{place} -= @{item}", f"!{place}[@N] = @{item}"]
        if kind[0] == "M":
            return [f"{place}[@{kind[1]}] = {_tamed(kind[2:], f'@{kind[2:]}')}"]
        return [f'{place} += "é"'] * (kind == "T")

    def formula(self):
        sort = self.random.choice(["settings", "costs", "values", "values"])
        name, kind = self.name("figure"), self.random.choice(["N", "G", self.phrases.kind()])
        kind = "G" if sort == "costs" else kind
        names, declared, given = self.parameters() if sort != "settings" else ([], "", "")
        scope = Scope().knowing(*names)
        if sort == "values" and self.maybe(0.4):
            steps = [f"result = {self.value(kind, scope)}"]
            steps += self.block(scope.knowing(("result", kind)), 1)
            formula = [f"{name}{declared} gives {written(kind)}:", *_indented(steps)]
        else:
            formula = [f"{name}{declared}: {written(kind)} = {self.value(kind, scope)}"]
        self.lines += [f"{sort}:", *_indented(formula)]
        for _ in self.some(0, 3):
            ways = ["+= @N", "-= @N / 3", "*= 1.5", "/= 1 + abs(@N)"] * (kind in ("N", "G"))
            change = self.random.choice([f"= @{kind}", *ways]) + " when @B" * self.maybe()
            line = self.fill(f"{name} {change}", scope.knowing((name, kind)), 1)
            self.lines += ["modifiers:", f"    {line}"]
        self.phrases.declare(kind, name + given)

    # ---- Statements

    def block(self, scope, depth, most=3):
        lines = []
        for _ in self.some(1, most):
            if depth and self.maybe(0.3):
                lines += self.compound(scope, depth - 1)
            elif self.maybe(0.55):
                name, kind = self.name("local"), self.phrases.kind()
                lines.append(f"let {name} = {self.value(kind, scope, self.random.randint(1, 3))}")
                lines += self.report(name, kind) if scope.freedom == ACTING else []
                scope = scope.knowing((name, kind))
            else:
                lines += self.change(scope)
        return lines

    def report(self, name, kind):
        lines = [f'say "{{{name}}}"', self.digests.note(kind, name)]
        return lines + [self.digests.note("T", f'"{{{name}}}"')] * self.maybe(0.3)

    def change(self, scope):
        ways = [
            way
            for name, kind in scope.names
            if name.startswith(("local", "result"))
            for way in [f"{name} = @{kind}", *self.changes_to(name, kind)]
        ]
        if scope.freedom == ACTING:
            ways = self.random.choice([ways, self.changes, self.changes, STATEMENTS]) or STATEMENTS
        ways = ways or [f"let {self.name('unused')} = @N"]
        return [self.fill(self.phrases.choose(ways), scope, self.random.randint(0, 2))]

    def compound(self, scope, depth):
        def under(heading, inner=scope):
            return [self.fill(heading, scope), *_indented(self.block(inner, depth, 2))]

        name, kind = self.name("each"), self.phrases.kind(1)
        match self.random.choice(["if", "if", "for", "for", "while", "stop"]):
            case "if":
                lines = under("if @B:")
                lines += [line for _ in self.some(0, 2) for line in under("else if @B:")]
                return lines + (under("else:") if self.maybe() else [])
            case "for":
                return under(f"for {name} in take(3, @L{kind}):", scope.knowing((name, kind)))
            case "while":
                loop = under(f"while {name} < 2 and (@B or @B):", scope.knowing((name, "N")))
                return [f"let {name} = 0", *loop, f"    {name} += 1"]
        return [self.fill("if @B and @B: stop", scope, 1)]

    def rule(self):
        name, kind = self.name("rule"), self.phrases.kind()
        names, declared, given = self.parameters()
        before = Scope(ACTING).knowing(*names)
        scope = before.knowing(("result", kind))
        body = [f"result = {self.value(kind, before)}", *self.block(scope, 1)]
        self.lines += [f"rule {name}{declared} gives {written(kind)}:", *_indented(body)]
        for _ in self.some(0, 2):
            timing = self.random.choice(["before", "after", "instead of"])
            condition = self.fill(" when %B", before, 1) * self.maybe()
            body = self.block(before if timing == "before" else scope, 0, 2)
            if timing == "instead of":
                changed = "".join(f"({each}: @{its_kind})" for each, its_kind in names[:1])
                body.insert(0, self.fill(f"result = usual{changed * self.maybe()}", before, 1))
            self.lines += [f"{timing} {name}{condition}:", *_indented(body)]
        self.phrases.declare(kind, name + given)
        self.changes.append(name + given)
        self.musts.append((kind, name + given))

    # ---- Questions

    def shape(self, name, scope):
        """Its kind, how it is written, and perhaps a requirement."""
        letters = self.phrases.letters()
        pattern = self.phrases.choose(SHAPES).replace("IT", name)
        kind, shape, test = pattern.split(" | ")
        kind, one = kind.translate(str.maketrans(letters)), self.value(letters["x"], scope, 0)
        answered = scope.knowing((name, kind))
        requirement = self.fill(f'require {test} or %B else "Not {{{name}}}."', answered, 1)
        shape = self.fill(shape, scope, 1, letters).replace("ONE", one)
        return kind, shape, [requirement.replace("ONE", one)] * self.maybe(0.4)

    def manners(self):
        return "optional " * self.maybe(0.3) + "secret " * self.maybe(0.2)

    def common_lines(self, manners, asking, answered):
        lines = [self.fill('prompt "Well, {%x}?"', asking, 1)]
        if self.maybe(0.3):
            lines.append(self.fill("describe %T", answered, 1))
        if "optional" in manners:
            extra = ["bots pass when %B and %B", 'wait "Anyone?" when %B']
            lines += [self.fill(line, asking, 1) for line in extra if self.maybe()]
        return lines

    def add_tactics(self, name, scope, answers):
        scope = scope._replace(freedom=GAMBLING)
        for lines in self.tactics.values():
            for _ in self.some(0, 2):
                answer = self.fill(self.random.choice(answers), scope, 1)
                if self.maybe(0.3):
                    test = self.fill("    if @B:", scope, 1)
                    lines += [f"{name}:", test, f"        result = {answer}"]
                else:
                    lines.append(
                        f"{name}: {answer}{self.fill(' when @B', scope, 1) * self.maybe()}"
                    )

    def question(self):
        name, manners, is_inline = self.name("query"), self.manners(), self.maybe(0.3)
        names, declared, given = ([], "", "") if is_inline else self.parameters()
        asking = Scope().knowing(*names, ("player", "P"))
        kind, shape, required = self.shape("answer", Scope() if is_inline else asking)
        answers = [f"@{kind}"]
        if shape.startswith(("one", "yes")):
            answers += ["last(options)", "random(options)"]
        elif shape.startswith("several"):
            answers += ["skip(1, options)", "shuffled(options)"]
        if is_inline:
            asked = f'{manners}{name} {shape} "Which, {{current}}?"'
        else:
            asked = name + given
            lines = required + self.common_lines(manners, asking, asking.knowing(("answer", kind)))
            self.lines += [f"{manners}question {name}{declared}:"]
            self.lines += _indented([f"answer {shape}", *lines])
            if "optional" not in manners:
                self.phrases.declare(kind, f"(ask @P {asked})")
        self.add_tactics(name, asking, answers)
        self.musts.append((kind, f"ask @P {asked}"))
        if self.maybe():
            self.musts.append((f"MP{kind}", f"ask all @LP {asked}"))

    def form(self):
        name, manners, parts, lines = self.name("sheet"), self.manners(), [], []
        asking = Scope().knowing(("player", "P"))
        for place in self.some(1, 3):
            part, scope = self.name("part"), asking.knowing(*parts)
            if self.maybe(0.3):
                filled, kind = self.name("fixed"), self.phrases.kind()
                lines.append(f"{filled} = {self.value(kind, scope, 1)}")
                parts.append((filled, kind))
            kind, shape, required = self.shape(part, scope)
            lines.append(f"{part}: {shape}" + f' typed "with{place} _"' * self.maybe(0.3))
            lines += required
            parts.append((part, kind))
        lines += self.common_lines(manners, asking, asking.knowing(*parts))
        self.lines += [f"{manners}form {name} gives {name}_filled:", *_indented(lines)]
        given = ", ".join(f"{part}: @{kind}" for part, kind in parts if "part" in part)
        self.add_tactics(name, asking, [f"{name}_filled({given})"])
        notes = [self.digests.note(kind, f"filled.{part}") for part, kind in parts]
        self.lines += [f"rule fill_in(filled: {name}_filled):", '    say "{filled}"']
        self.lines += ["    if filled != none:", *_indented(_indented(notes))]
        return name

    # ---- The course of play

    def course(self, sheet):
        acting = Scope(ACTING)
        turn, quiet = acting.knowing(("player", "P")), Scope().knowing(("player", "P"))
        main = [f"fill_in(ask player {sheet})"]
        if self.maybe(0.2):
            main = [f"let sealed = ask all players {sheet}", "fill_in(sealed[player])"]
        for kind, pattern in self.musts:
            name = self.name("got")
            main += [f"let {name} = {self.fill(pattern, turn, 1)}", *self.report(name, kind)]
        main += [*self.block(turn, 2, 6), "player.points += digest"]
        self.lines += [
            "player has:\n    points = 0",
            "phase opening once:",
            *_indented(self.block(turn, 1)),
            f"phase main while turn <= {TURNS}:",
            *_indented(main),
        ]
        if self.maybe(0.3):
            heading = f"phase interlude {'once ' * self.maybe()}while turn == 3 before main:"
            self.lines += [heading, *_indented(self.block(turn, 1))]
        for rule in ("setup", "start_round", "pass_turn", "end_game"):
            if self.maybe(0.25):
                heading = f"{self.random.choice(['before', 'after'])} {rule}:"
                self.lines += [heading, *_indented(self.block(acting, 1, 2))]
        if self.maybe(0.4):
            self.lines.append(self.fill('ends "Early" when turn > 4 and %B', Scope()))
        if self.maybe(0.4):
            self.lines.append(self.fill("wins when turn > 4 and %B", quiet))
        self.lines += [
            "scoring:\n    points: player.points\n    all_told: digest",
            self.fill("    bonus: %N", quiet),
            self.fill('show "Seats" for player in seats:\n    "It": %x when %B', quiet),
        ]
