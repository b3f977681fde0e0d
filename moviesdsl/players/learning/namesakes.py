"""Questions that are asked on the spot under one name. A line for one is a line for them all."""

from __future__ import annotations

from moviesdsl.players.learning.policy import Line, Move, Test
from moviesdsl.players.learning.topics import Topic


def _places(topic: Topic) -> dict[object, int]:
    """Each clue's number, by what it is in any question."""
    clues = enumerate(zip(topic.clues, topic.typed.piece_of, strict=True))
    return {(clue.text, clue.kind, piece): number for number, (clue, piece) in clues}


def _shape(topic: Topic) -> object:
    pieces = [
        (piece.style, piece.item, {name: limit.text for name, limit in piece.limits.items()})
        for piece in topic.pieces
    ]
    return topic.question.gives, topic.question.can_pass, topic.has_usual, pieces


def introduce(topics: list[Topic]) -> None:
    """Leaves each with only what a line can say to all of its name."""
    for topic in topics:
        topic.namesakes = [each for each in topics if each.name == topic.name]
        own = _places(topic)
        for other in (each for each in topic.namesakes if each is not topic):
            theirs = _places(other)
            shared = {number: theirs[key] for key, number in own.items() if key in theirs}
            topic.same_clues[other.number] = shared
            topic.unshared |= {*range(len(topic.clues))} - {*shared}
            topic.can_have_lines &= _shape(topic) == _shape(other)


def translated(line: Line, source: Topic, target: Topic) -> Line:
    if source is target:
        return line
    same = source.same_clues[target.number]

    def tests(own: tuple[Test, ...]) -> tuple[Test, ...]:
        return tuple(test._replace(clue=same[test.clue]) for test in own)

    parts = (
        part._replace(terms=tuple((same[n], w) for n, w in part.terms), tests=tests(part.tests))
        for part in line.move.parts
    )
    return Line(Move(tuple(parts), line.move.way), tests(line.tests))
