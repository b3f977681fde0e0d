"""Checks a deck's table, and that the deck is large enough for what is dealt from it."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Label, Mistake, did_you_mean, mistake, plural, quoted
from moviesdsl.common.kinds import NUMBER, UNKNOWN, Kind, list_of
from moviesdsl.language.checker.coercion import as_list, common, fit, is_settled, whole
from moviesdsl.language.checker.constants import constant
from moviesdsl.language.checker.scope import Checking, Scope
from moviesdsl.language.checker.typed import Const, Expression, Field, Make, Op, Read, Variable
from moviesdsl.language.linker.symbols import Symbol, Version
from moviesdsl.language.syntax import tree as t

Row = dict[str, Expression]
_FIXED = (
    "What is printed on a card stays the same. Use a modifier on the value that reads it,\n"
    "or put another card there by its title in quotes."
)


def check_deck(checker: Checking, deck: Symbol) -> None:
    pieces = checker.pieces
    if deck in pieces.fields or deck.parent is None:
        return
    record, (home, node) = checker.kinds.record(deck.parent), deck.declared
    span, in_force = deck.in_force.span, deck.in_force.node
    assert isinstance(node, t.Deck) and isinstance(in_force, t.Deck) and deck.parent.parent
    cards: list[Make] = []
    pile = pieces.fields[deck] = Field(deck.name, list_of(record.kind), "table", span, cards=cards)
    if node.is_in_order or in_force.is_in_order:
        fixed = f"To change it, write `put card on {deck.name}`."
        name = f"top of {deck.name}"
        pile.top = Field(name, record.kind, "table", span, is_secret=True, fixed=fixed, is_top=True)
    columns, first_rows = home.visible(deck.parent.fields), None
    if deck.parent.parent is deck:
        fields = {name: Field(name, UNKNOWN, "record", node.span, fixed=_FIXED) for name in columns}
        pieces.fields |= {columns[name]: field for name, field in fields.items()}
        first_rows, record.prints_all = _rows(checker, deck.declared, fields), bool(node.lists)
        for name, field in fields.items():
            field.kind = _kind_of_column(name, [row[name] for row in first_rows], node)
    else:
        fields = {name: pieces.field(symbol) for name, symbol in columns.items()}
    for part in deck.parts_in_force:
        is_known = part is deck.declared and first_rows is not None
        for row in (first_rows or []) if is_known else _rows(checker, part, fields):
            values = {
                f: fit(row[name], f.kind, f"The column `{name}`") for name, f in fields.items()
            }
            copies = _copies(row, limits.LIST_ITEMS - len(cards))
            cards += [Make(part.span, record.kind, record, values)] * copies
    pieces.sound_decks.add(pile)


def _rows(checker: Checking, part: Version, fields: dict[str, Field]) -> list[Row]:
    (layer, node), columns = part, list(fields)
    assert isinstance(node, t.Deck)
    if node.rows and isinstance(node.rows[-1].cells[0], t.Broken):
        raise Mistake()
    if columns and not node.rows and node.card_name:
        return []  # a pile that starts empty
    heading = node.rows[0].cells if node.rows else []
    names = [cell.text for cell in heading if isinstance(cell, t.Name)]
    example = f"| {' | '.join(columns or ['title', 'points'])} |"
    if len(names) < len(heading) or len(node.rows) < 2 - bool(node.lists):
        span = node.rows[0].span if node.rows else node.name.span
        cure = f"Start with `{example}`, then give a row for each card."
        raise mistake(
            span, "A deck needs a row that names its columns, then at least one card.", cure
        )
    for cell, name in zip(heading, names, strict=True):
        if name not in (*columns, "copies") or names.count(name) > 1:
            message = f"This deck has no column called `{name}`."
            if names.count(name) > 1:
                message = f"The column `{name}` is given twice."
            cure = did_you_mean(name, set(columns) - set(names), f"Its columns are `{example}`.")
            raise mistake(cell.span, message, cure)
        if name in fields:
            checker.uses[cell.span] = next(
                s for s, f in checker.pieces.fields.items() if f is fields[name]
            )
    if missing := [name for name in columns if name not in names]:
        raise mistake(
            node.rows[0].span, f"These cards have no {quoted(missing)}.", f"Start with `{example}`."
        )
    scope, rows = Scope(checker, layer, "a deck"), []
    if node.lists:
        return _listed_rows(scope, node, names)
    if node.sheet:
        return _sheet_rows(scope, node, names, fields)
    for row in node.rows[1:]:
        if len(row.cells) != len(names):
            message = f"This row has {plural(len(row.cells), 'cell')}, not {len(names)}."
            raise mistake(row.span, message, f"Give one for each of {quoted(names)}.")
        rows.append(
            {name: _cell(scope.check(cell)) for name, cell in zip(names, row.cells, strict=True)}
        )
    return rows


def _listed_rows(scope: Scope, node: t.Deck, names: list[str]) -> list[Row]:
    """Makes a row of every combination. A later list can use the names before it."""
    rows: list[dict[Variable, Const]] = [{}]
    for name, cell, written in zip(names, node.rows[0].cells, node.lists, strict=True):
        # Its own name is not in sight yet, so `suit in suit` goes through the choice.
        items = as_list(scope.check(written), "`for`")
        scope = scope.inner(column := Variable(name, items.kind.items, span=cell.span))
        longer = []
        for row in rows:
            values = constant(scope.checker, items, row).value
            assert isinstance(values, list)
            longer += [row | {column: Const(written.span, column.kind, it)} for it in values]
            if len(longer) > limits.LIST_ITEMS:
                message = f"This makes more cards than the limit of {limits.LIST_ITEMS:,}."
                raise mistake(written.span, message, "Use shorter lists.")
        if not (rows := longer) or column.kind.item:
            cure = "Give it numbers, texts or members of a choice, such as `1 to 9`."
            raise mistake(written.span, f"This gives nothing to print for `{name}`.", cure)
    return [{column.name: value for column, value in row.items()} for row in rows]


def _sheet_rows(
    scope: Scope, deck: t.Deck, names: list[str], fields: dict[str, Field]
) -> list[Row]:
    from moviesdsl.language.checker import cell_lints
    from moviesdsl.language.checker.cells import Cells

    fixed = {name: field.kind for name, field in fields.items() if field.kind != UNKNOWN}
    fixed["copies"] = NUMBER
    declared = _declared_kinds(scope, deck, names, fixed)
    cells, report = Cells(scope, deck), scope.checker.report
    columns = [
        cells.column(place, (fixed | declared).get(name)) for place, name in enumerate(names)
    ]
    undeclared = [column for column in columns if column.name not in declared]
    for column in undeclared:
        cell_lints.lint_column(column, report)
        cell_lints.lint_merged(column, columns, report)
    if "copies" not in names:
        cell_lints.lint_quantities(undeclared, report)
    values = cells.values(columns)
    cell_lints.lint_totals(columns, values, report)
    return [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]


def _declared_kinds(
    scope: Scope, deck: t.Deck, names: list[str], fixed: dict[str, Kind]
) -> dict[str, Kind]:
    """What the lines under a deck say that its spreadsheet's columns hold."""
    declared: dict[str, Kind] = {}
    for line in deck.column_kinds:
        name, kind = line.name.text, scope.checker.kinds.kind_named(scope.layer, line.kind)
        if name not in names:
            cure = did_you_mean(name, names, f"Its columns are {quoted(names)}.")
            raise mistake(line.name.span, f"The spreadsheet has no column called `{name}`.", cure)
        if name in declared:
            raise mistake(line.span, f"The column `{name}` is given twice.", "Remove one of them.")
        if kind == UNKNOWN:
            raise Mistake()
        if kind != fixed.get(name, kind):
            message = (
                f"On these cards, `{name}` is {fixed[name]}, and a spreadsheet cannot change it."
            )
            raise mistake(line.kind.span, message, f"Write `{name}: {fixed[name].written}`.")
        if kind.family != "choice" and line.kind.span.text.endswith("none"):
            message = "Only a column of a choice can hold `none`."
            raise mistake(
                line.kind.span, message, "Remove `or none`. An empty number is read as 0."
            )
        declared[name] = kind
    return declared


def _cell(value: Expression) -> Expression:
    if not isinstance(value, Const) or value.kind.exact:
        cure = "Write a whole number, text in quotes, yes or no, or one of a choice."
        raise mistake(value.span, "This cannot be printed on a card.", cure)
    return value


def _kind_of_column(name: str, cells: list[Expression], deck: t.Node) -> Kind:
    kind = cells[0].kind
    for cell in cells:
        kind = common(kind, cell.kind) or kind
    if not is_settled(kind):
        raise mistake(deck.span, f"I cannot tell what `{name}` holds.", "Fill it in on one card.")
    return whole(kind)


def _copies(row: Row, room: int) -> int:
    cell = row.get("copies")
    copies = cell.value if isinstance(cell, Const) else 1
    if type(copies) is not int or not 0 <= copies <= room:
        message = f"A deck holds a whole number of cards, up to the limit of {limits.LIST_ITEMS:,}."
        raise mistake((cell or next(iter(row.values()))).span, message, "Use fewer copies.")
    return copies


def check_enough_cards(checker: Checking) -> None:
    """Reports a deck that is too small for the state that starts as a `draw` from it."""
    needed: dict[Field, int] = {}
    holders = {
        "space": checker.ruleset.rows * checker.ruleset.columns,
        "player": checker.ruleset.most + len(checker.ruleset.seating.house),
    }
    for field in checker.ruleset.state:
        if not (isinstance(field.start, Op) and field.start.name == "draw"):
            continue
        source = field.start.arguments[0]
        if not (isinstance(source, Read) and source.field in checker.pieces.sound_decks):
            continue
        deck = source.field
        needed[deck] = needed.get(deck, 0) + holders.get(field.owner, 1)
        if (short := needed[deck] - len(deck.cards or [])) > 0:
            sizes = checker.linked.of_sort("grid" if field.owner == "space" else "players")
            labels = [Label(field.start.span, f"Each {field.owner} draws one here.")]
            labels += [
                Label(size.in_force.span, f"The number of {field.owner}s is set here.")
                for size in sizes
            ]
            place, files = deck.span, [layer.file.source for layer in checker.linked.layers]
            if sizes and place and files.index(labels[-1].span.source) > files.index(place.source):
                # The deck was large enough until a later file asked for more.
                place, labels[-1] = labels[-1].span, Label(place, "This is the deck.")
            checker.report.error(
                place,
                f"`{deck.name}` has {plural(len(deck.cards or []), 'card')}, "
                f"but the game needs {needed[deck]}.",
                f"Add {plural(short, 'more card')}: more rows, or a `copies` column, "
                f"in the deck or under `extend deck {deck.name}:`.",
                *labels,
            )
