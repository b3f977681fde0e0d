"""What each shipped ruleset says about itself."""

from dataclasses import dataclass

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Report, Source
from moviesdsl.common.files import read_source
from moviesdsl.common.shipped import shipped
from moviesdsl.language.syntax.parser import parse_file


@dataclass
class ShippedRules:
    name: str
    title: str
    about: str
    extends: list[str]


def catalogue() -> list[ShippedRules]:
    entries = []
    for name, path in shipped().items():
        opening = read_source(path, limits.FILE_BYTES).text.partition("\n\n")[0]
        file = parse_file(Source(name, opening), Report())
        assert file.heading
        about = file.heading.notes[0].text.plain
        entries.append(
            ShippedRules(name, file.heading.name.text, about, [base.text for base in file.bases])
        )
    return entries
