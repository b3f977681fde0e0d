"""The pages that `help` and `rules` show."""

from __future__ import annotations

from moviesdsl.cli.terminal.prompt import Prompt
from moviesdsl.common.wording import Wording
from moviesdsl.engine.answers.format_answer import pattern
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.program import Program

LINES_OF_HISTORY = 60
_WIDEST = 80


def how_to_quote(word: str, words: Wording) -> str:
    return words('To answer with one of these very words, put it in quotes: "{help}".', help=word)


def help_for(prompt: Prompt, program: Program, people: list[str]) -> list[str]:
    words, lines = program.wording, []
    if prompt.how and not prompt.choices:
        lines += [prompt.text, "  " + words("Type {wanted}.", wanted=prompt.how)]
    lines += [
        words("At any prompt:"),
        *_commands(program),
        "",
        words("Any unique beginning of a choice will do, in any case. Tab completes."),
        how_to_quote(words("help"), words),
    ]
    optional = {question.name: question for question in program.questions if question.is_optional}
    if optional:
        lines += [
            "",
            words("To speak up, type one of these at any time. Its name alone asks for the rest."),
        ]
        lines += [
            f"  {words.name(name)} {pattern(question, words) if question.new_form else ''}"
            for name, question in optional.items()
        ]
    if len(people) > 1:
        example = f"{people[-1]}: {words.name(next(iter(optional), 'undo'))}"
        lines.append(
            words("Start with a name to speak out of turn, as in `{example}`.", example=example)
        )
    return lines


def _commands(program: Program) -> list[str]:
    """Lists the commands, two to a line if they fit."""
    from rich.cells import cell_len

    def padded(text: str, width: int) -> str:
        return text + " " * (width - cell_len(text))

    words = program.wording
    entries = [
        (words("board"), words("the whole table")),
        (words("rules"), words("the rules in force")),
        (words("why"), words("the last price, explained")),
        (words("{why} NAME", why=words("why")), words("a cost, value or score")),
        (words("hint"), words("what a bot would do")),
        (words("undo"), words("take back your last answer")),
        (words("history"), words("what has been said")),
        (words("peek"), words("your secrets")),
        (words("skip"), words("hurry the bots along")),
        (f"{words('pace')} 0{program.currency.point}3", words("seconds for each line")),
        (words("quit"), words("save and stop (so do Ctrl-C and Ctrl-D)")),
    ]
    width = max(cell_len(typed) for typed, _ in entries) + 3
    *each, last = (f"  {padded(typed, width)}{meaning}" for typed, meaning in entries)
    width = max(map(cell_len, each[::2])) + 1
    pairs = [padded(left, width) + right for left, right in zip(each[::2], each[1::2], strict=True)]
    return [*(pairs if max(map(cell_len, pairs)) <= _WIDEST else each), last]


def rules_in_force(rules: Rules) -> list[str]:
    from moviesdsl.reports.rulebook.book import rulebook

    book, ruling = rulebook(rules), f" [{rules.ruleset.wording('ruling')}]"
    lines = [book.title, book.about]
    for chapter in book.chapters:
        lines += ["", chapter.title.upper(), *([chapter.about] if chapter.about else [])]
        lines += [
            f"{'+' if item.source else '-'} {item.text}"
            + (ruling if "ruling" in item.marks else "")
            for item in chapter.items
        ]
    return lines
