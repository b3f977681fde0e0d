"""What a seat makes of the secrets and decks between two turns, given samples of how they may lie.

A card that is in one secret in every sample is known to be there. Any other leaves a hole, which is
filled afresh each time, from all the cards that have turned up in such places. A secret that is not
cards keeps its samples' values, as the particles of a filter.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property, reduce
from operator import and_

from moviesdsl.engine.core.stepping import ANYWHERE, AS_IT_IS, FIRST_HOLE, LAST_CARD, NO_CARD, Entry
from moviesdsl.engine.core.types import Field, Sort, Type
from moviesdsl.engine.machine.positions import Position
from moviesdsl.players.knowledge.scripts import Numbers

Layout = list[Numbers | None]  # for each spot; None where the seat can see it
Cards = Counter[int]
MOST_WORLDS = 256


def spots_of(hidden: list[Field], seats: int, spaces: int) -> list[Field]:
    """Gives each field once for each of its holders."""
    holders = {None: 1, Sort.PLAYER: seats, Sort.SPACE: spaces}
    return [field for field in hidden for _ in range(holders[field.holder])]


def contents(position: Position, seat: int) -> list[tuple[bool, Numbers]]:
    """For each spot, gives whether the seat can see it, and what is really there."""
    found, numbers, at = [], position.ask((Entry.SPOTS,)), 0
    while at < len(numbers):
        end = at + 2 + numbers[at + 1]
        found.append((bool(numbers[at] >> seat & 1), tuple(numbers[at + 2 : end])))
        at = end
    return found


def unseen_in(position: Position, seat: int) -> Layout:
    return [None if is_seen else numbers for is_seen, numbers in contents(position, seat)]


def cards_in(numbers: Numbers | None) -> Cards:
    return Counter(card - ANYWHERE * (card > LAST_CARD) for card in numbers or () if card > NO_CARD)


class Belief:
    def __init__(
        self, spots: list[Field], layouts: list[Layout], pools: list[tuple[Type, list[int]]]
    ) -> None:
        """A hole's pool is counted among those of its own kind of card."""
        is_one = all(layout == layouts[0] for layout in layouts)
        self.spots, self.layouts, self.pools = spots, layouts[:1] if is_one else layouts, pools
        piles = (held or () for spot, held in zip(spots, layouts[0], strict=True) if spot.card_type)
        self.is_certain = (
            is_one and not pools and all(card <= LAST_CARD for held in piles for card in held)
        )
        self.is_rough = False  # it owes nothing to the turns before

    @cached_property
    def worlds(self) -> list[Numbers]:
        """As `lower/stepping/dealing.py` reads them."""
        pools: list[int] = []
        for kind in dict.fromkeys(spot.card_type for spot in self.spots if spot.card_type):
            own = [cards for type, cards in self.pools if type == kind]
            pools += [len(own), *(number for cards in own for number in (len(cards), *cards))]
        return [(*pools, *_flat(layout)) for layout in self.layouts] if self.spots else []

    @property
    def has_particles(self) -> bool:
        others = (place for place, spot in enumerate(self.spots) if not spot.card_type)
        return any(it[place] != self.layouts[0][place] for place in others for it in self.layouts)

    @cached_property
    def is_sparse(self) -> bool:
        """Whether its particles are only a few of the ways that the secrets may lie."""
        return self.has_particles and len({*map(tuple, self.layouts)}) > MOST_WORLDS // 4

    @property
    def places_any_card(self) -> bool:
        return any(
            spot.card_type and cards_in(held)
            for spot, held in zip(self.spots, self.layouts[0], strict=True)
        )

    def known_cards(self, spot: int) -> Cards:
        return reduce(and_, (cards_in(layout[spot]) for layout in self.layouts))

    def given(self, now: list[tuple[bool, Numbers]]) -> Belief:
        """Supposes that each secret now in view, unless it is cards, was so all along."""
        is_shown = [
            is_seen and not it.card_type for it, (is_seen, _) in zip(self.spots, now, strict=True)
        ]
        layouts = [
            [
                now[n][1] if is_shown[n] and held is not None else held
                for n, held in enumerate(layout)
            ]
            for layout in self.layouts
        ]
        return Belief(self.spots, layouts, self.pools)


def _flat(layout: Layout) -> list[int]:
    return [n for held in layout for n in ((AS_IT_IS,) if held is None else (len(held), *held))]


class Samples:
    """Sums up layouts that a seat cannot tell apart."""

    def __init__(self, spots: list[Field], first: Layout) -> None:
        self._spots, self._layouts = spots, [first]
        self._places = [n for n, it in enumerate(spots) if it.card_type and first[n] is not None]
        self._always = {place: cards_in(first[place]) for place in self._places}
        self._fixed = {
            place: [*(first[place] or ())]
            for place in self._places
            if spots[place].top or spots[place].seen_by
        }
        self._joined = {place: place for place in self._places}  # those that have shared a card
        self._met_in: dict[int, int] = {}
        self._ever = Cards()
        self.unchanged = 0  # how many in a row have added nothing
        self._note(first)
        self._first_count = self._ever.total()

    def __len__(self) -> int:
        return len(self._layouts)

    def add(self, layout: Layout) -> None:
        before = self._summary()
        self._layouts.append(layout)
        self._note(layout)
        self.unchanged = self.unchanged + 1 if self._summary() == before else 0

    def _summary(self) -> tuple[int, ...]:
        fixed = sum(card > NO_CARD for cards in self._fixed.values() for card in cards)
        groups = len({*map(self._group_of, self._places)})
        return self._known_count(), fixed, self._ever.total(), groups

    def _known_count(self) -> int:
        return sum(cards.total() for n, cards in self._always.items() if self._spots[n].seen_by)

    def _note(self, layout: Layout) -> None:
        for place in self._places:
            held = layout[place] or ()
            if self._always[place]:
                self._always[place] &= cards_in(held)
            if place in self._fixed:
                pairs = zip(self._fixed[place], held, strict=False)
                self._fixed[place] = [one if one == other else NO_CARD for one, other in pairs]
            for card in held:
                if card > NO_CARD and (other := self._met_in.setdefault(card, place)) != place:
                    self._joined[self._group_of(place)] = self._group_of(other)
        self._ever |= Counter(
            card for n in self._places for card in layout[n] or () if card > NO_CARD
        )

    def _group_of(self, place: int) -> int:
        while self._joined[place] != place:
            self._joined[place] = place = self._joined[self._joined[place]]
        return place

    @property
    def cards_in_doubt(self) -> int:
        """How many cards there are among which one more sample might yet show something new."""
        has_doubt = self._known_count() or self._ever.total() > self._first_count
        return self._ever.total() if has_doubt else 0

    def belief(self) -> Belief:
        layouts = [[*layout] for layout in self._layouts[:MOST_WORLDS]]
        pools: list[tuple[Type, list[int]]] = []
        for group in dict.fromkeys(map(self._group_of, self._places)):
            places = [place for place in self._places if self._group_of(place) == group]
            known = {place: self._known_in(place, is_alone=len(places) == 1) for place in places}
            ever = Counter(
                {
                    card: n
                    for card, n in self._ever.items()
                    if self._group_of(self._met_in[card]) == group
                }
            )
            pool = ever - sum(known.values(), Cards())
            kind = self._spots[group].card_type
            assert kind
            hole = FIRST_HOLE - sum(type == kind for type, _ in pools)
            pools += [(kind, sorted(pool.elements()))] if pool else []
            for layout in layouts:
                for place in places:
                    layout[place] = self._with_holes(place, layout[place] or (), known[place], hole)
        return Belief(self._spots, layouts, pools)

    def _known_in(self, place: int, is_alone: bool) -> Cards:
        """Most of a deck's cards are in it in most samples, so that shows nothing."""
        if self._spots[place].top:
            return cards_in(tuple(self._fixed[place]))
        is_whole = self._always[place] == cards_in(self._layouts[0][place])
        return (
            self._always[place]
            if self._spots[place].seen_by or (is_alone and is_whole)
            else Cards()
        )

    def _with_holes(self, place: int, held: Numbers, known: Cards, hole: int) -> Numbers:
        fixed = self._fixed.get(place, [NO_CARD] * len(held))
        mark = ANYWHERE if place in self._fixed else 0  # a plain deck has no order
        others = iter(sorted(card + mark for card in (known - cards_in(tuple(fixed))).elements()))
        return tuple(
            card if card == NO_CARD or settled > NO_CARD else next(others, hole)
            for card, settled in zip(held, fixed, strict=True)
        )


def rough_belief(spots: list[Field], real: Layout, samples: list[Layout]) -> Belief:
    """Takes the unseen cards as a whole, wherever they lie, and other secrets from samples."""
    kinds = dict.fromkeys(
        it.card_type for it, held in zip(spots, real, strict=True) if it.card_type and held
    )
    pools = [
        (
            kind,
            sorted(
                card
                for it, held in zip(spots, real, strict=True)
                if it.card_type == kind
                for card in cards_in(held).elements()
            ),
        )
        for kind in kinds
    ]

    def laid(place: int, sample: Layout) -> Numbers | None:
        if (held := real[place]) is None:
            return None
        if spots[place].card_type:
            return tuple(NO_CARD if card == NO_CARD else FIRST_HOLE for card in held)
        return sample[place] or ()

    layouts = [
        [laid(n, sample) for n in range(len(spots))] for sample in samples or [[None] * len(spots)]
    ]
    belief = Belief(spots, layouts, pools)
    belief.is_certain, belief.is_rough = False, True
    return belief
