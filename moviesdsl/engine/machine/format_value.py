"""Values as text, and names that tell options apart."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from itertools import compress
from operator import attrgetter, is_not, methodcaller
from typing import Any

from moviesdsl.common.kinds import Kind
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.effects import fields_read
from moviesdsl.engine.core.types import Role, Sort
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.sources import known_only_to
from moviesdsl.engine.machine.state import Table

_MOST_KEPT = 200_000
_NUMBERED = re.compile(r"(.*) \(([1-9][0-9]{0,5})\)")


def show(table: Table, value: Any, kind: Kind) -> str:
    if value is None:
        return table.program.wording("none")
    text: str = table.call(table.program.showing(kind), value)
    return text


def _plain_label(table: Table, option: Any, kind: Kind) -> str:
    led_by, table.led_by = table.led_by, known_only_to(0)  # so that `why` never tells of this
    try:
        return " ".join(show(table, option, kind).split()) or table.program.wording("(blank)")
    except Fault:  # only a log or a screen needs this name, and neither may end a game
        return table.program.wording("(unnamed)")
    finally:
        table.led_by = led_by


def _label_key(table: Table, kind: Kind) -> tuple[Callable[[Any], Hashable] | None, bool]:
    """What an option's name depends on, if nothing else can change it; and if so in all games."""
    function = table.program.showing(kind)
    type = function.parameters[0].type
    own = type.record.fields if type.record and type.is_compound else []
    parts = [field.type for field in own] if type.record else [type]
    others = fields_read(function).difference(own)
    if any(part.is_compound for part in parts) or any(f.role is Role.POSITION for f in others):
        return None, False
    is_of_one_game = layout.PLAYER_NAME in others or any(
        part.sort in (Sort.PLAYER, Sort.SPACE) for part in parts
    )
    key_of = attrgetter("__class__", *(field.attribute for field in own))
    return key_of if type.is_compound else _itself, not is_of_one_game


def _itself(option: Hashable) -> Hashable:
    return option


def _plain_labels(table: Table, options: list[Any], kind: Kind) -> list[str]:
    """Names the options. A draw names all that are left, so names are kept, and found in C."""
    kept = table.program.kept
    if (labels, kind) not in kept:
        kept[labels, kind] = *_label_key(table, kind), {}
    key_of, is_for_all_games, known = kept[labels, kind]
    if not is_for_all_games:
        known = table.labels_kept.setdefault(kind, {})
    if key_of is not _itself and not all(map(partial(is_not, None), options)):
        key_of = None
    keys = options if key_of is _itself else list(map(key_of or id, options))
    if key_of is None:
        known = _known_in_this_shuffle(table, options)
    try:
        return list(map(known.__getitem__, keys))
    except KeyError:
        name = partial(_plain_label, table, kind=kind)
        found = [known.get(key) or name(option) for key, option in zip(keys, options, strict=True)]
        if len(known) < _MOST_KEPT:
            known.update(zip(keys, found, strict=True))
        return found


def _known_in_this_shuffle(table: Table, options: list[Any]) -> dict[int, str]:
    """Gives the names kept for a shuffle, which offers one list again with no rule between."""
    last, length, known = table.last_labelled
    is_same_shuffle = last is options and len(options) == length - 1
    names: dict[int, str] = known if is_same_shuffle else {}
    table.last_labelled = options, len(options), names
    return names


def _identities(options: list[Any]) -> list[Any]:
    """Gives a key for each option. Two records are two options even if they are alike."""
    is_hashable = all(each.__hash__ for each in set(map(type, options)))
    return options if is_hashable else list(map(id, options))


def labels(table: Table, options: list[Any], kind: Kind) -> list[str]:
    """A name for each option. Different ones that look alike are numbered: `Jaws`, `Jaws (2)`."""
    return _numbered(_plain_labels(table, options, kind), options)


def _numbered(plain: list[str], options: list[Any]) -> list[str]:
    taken = set(plain)
    if len(taken) == len(plain):
        return plain
    by_option: dict[tuple[str, object], str] = {}
    counts = Counter[str]()
    keys = list(zip(plain, _identities(options), strict=True))
    for key in keys:
        label = key[0]
        while key not in by_option:
            counts[label] += 1
            numbered = f"{label} ({counts[label]})"
            if counts[label] == 1 or numbered not in taken:
                by_option[key] = label if counts[label] == 1 else numbered
    return [by_option[key] for key in keys]


def _lookalikes(plain: list[str], options: list[Any], label: str) -> list[Any] | None:
    """The identities of those with this label, in order; None if their numbers would have gaps."""
    alike = list(dict.fromkeys(_identities(list(compress(options, map(label.__eq__, plain))))))
    has_gaps = len(alike) > 1 and any(map(methodcaller("startswith", f"{label} ("), set(plain)))
    return None if has_gaps else alike


def label_at(table: Table, options: list[Any], kind: Kind, place: int) -> str:
    """One of `labels`, without numbering the rest."""
    plain = _plain_labels(table, options, kind)
    label = plain[place]
    if plain.index(label) == place:
        return label
    if (alike := _lookalikes(plain, options, label)) is None:
        return _numbered(plain, options)[place]
    number = 1 + alike.index(_identities([options[place]])[0])
    return label if number == 1 else f"{label} ({number})"


def place_labelled(table: Table, options: list[Any], kind: Kind, label: str) -> int | None:
    """The first with just that one of `labels`, if it can be found without numbering them all."""
    plain = _plain_labels(table, options, kind)
    if label in plain:
        return plain.index(label)
    found = _NUMBERED.fullmatch(label)
    alike = _lookalikes(plain, options, found[1]) if found else None
    if not (found and alike and 2 <= int(found[2]) <= len(alike)):
        return None
    wanted, identities = alike[int(found[2]) - 1], _identities(options)
    return identities.index(wanted) if wanted in identities else None
