"""Questions that are asked on the spot under one name. A line for one is a line for them all."""

from __future__ import annotations

from moviesdsl.players.learning.policy import Move, PolicyLine, Test
from moviesdsl.players.learning.topics import Topic


def _places(topic: Topic) -> dict[object, int]:
    """Each feature's number, by what it is in any question."""
    features = enumerate(zip(topic.features, topic.typed.piece_of, strict=True))
    return {(feature.text, feature.kind, piece): number for number, (feature, piece) in features}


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
            topic.same_features[other.number] = shared
            topic.unshared |= {*range(len(topic.features))} - {*shared}
            topic.can_have_lines &= _shape(topic) == _shape(other)


def translated(line: PolicyLine, source: Topic, target: Topic) -> PolicyLine:
    if source is target:
        return line
    same = source.same_features[target.number]

    def tests(own: tuple[Test, ...]) -> tuple[Test, ...]:
        return tuple(test._replace(feature=same[test.feature]) for test in own)

    parts = (
        part._replace(terms=tuple((same[n], w) for n, w in part.terms), tests=tests(part.tests))
        for part in line.move.parts
    )
    return PolicyLine(Move(tuple(parts), line.move.way), tests(line.tests))
