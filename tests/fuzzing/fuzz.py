"""Coverage-guided fuzzing of rule files, logs, scenarios and typed answers.

    pip install atheris
    python tests/fuzzing/fuzz.py FOLDER -max_total_time=1200

Other arguments go to libFuzzer. FOLDER keeps the corpus, so a later run goes on from there. Each
distinct fault is written to FOLDER/faults, as its input and its traceback, and the run goes on.
The first line of an input is its sort. To try one again:

    python tests/fuzzing/fuzz.py FOLDER/faults/NAME.input
"""

import random
import re
import signal
import sys
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

sys.path[:0] = [str(Path(__file__).parents[1] / each) for each in ("..", "", "support")]

with atheris.instrument_imports(include=["moviesdsl"], enable_loader_override=False):
    from fuzzing.inventing import invented
    from fuzzing.specimens import is_correct, mutated, specimens
    from fuzzing.trials import trial

    import moviesdsl.engine.programs  # noqa: F401
    from moviesdsl.common import limits

# Small cases run a hundred times faster than anything that loads an official game.
SHARES = {"case": 65, "invented": 12, "shipped": 5, "log": 8, "scenario": 7, "answers": 3}
SECONDS = 20
outcomes = Counter()


class TooSlow(BaseException):
    pass


def give_up(*_):
    raise TooSlow


def parts(data):
    sort, _, text = data.decode("utf-8", "replace").partition("\n")
    return (sort if sort in SHARES else "case"), text


def mutate(data, most, seed):
    luck = random.Random(seed)
    sort, text = parts(data)
    wanted = luck.choices(list(SHARES), list(SHARES.values()))[0]
    if wanted == "invented":
        return f"{wanted}\n{invented(luck)}".encode()[:most]
    # Changes pile up until nothing parses, so start afresh now and then.
    if sort != wanted or luck.random() < 0.3:
        sort, text = wanted, luck.choice(specimens(wanted))
    changed = mutated(text, specimens(sort), luck)
    # Most changes are refused, and never reach the compiler. Half of the time, find one that does.
    for _ in range(12 * (sort == "case" and luck.random() < 0.5)):
        with suppress(Exception):  # a fault: the run will come upon it too, and record it
            if not is_correct(changed):
                changed = mutated(
                    luck.choice([text, *luck.sample(specimens(sort), 2)]), specimens(sort), luck
                )
                continue
        break
    return f"{sort}\n{changed}".encode("utf-8", "replace")[:most]


def record(problem, data, faults):
    last = traceback.extract_tb(problem.__traceback__)[-1]
    place = f"{Path(last.filename).stem}-{last.name}-{last.lineno}"
    name = re.sub(r"[^\w-]", "", f"{type(problem).__name__}-{place}")
    outcomes[name] += 1
    if outcomes[name] <= 5:  # one line can be where several faults show
        (faults / f"{name}-{outcomes[name]}.input").write_bytes(data)
        trace = "".join(traceback.format_exception(problem, limit=-12))
        (faults / f"{name}-{outcomes[name]}.trace").write_text(trace, "utf-8", "replace")


def fuzz(folder, scratch):
    def run(data):
        sort, text = parts(data)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            outcomes[f"{sort} {trial(sort, text, scratch)}"] += 1
        except (Exception, TooSlow) as problem:
            record(problem, data, folder / "faults")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if outcomes.total() % 100 == 0:
            (folder / "outcomes.txt").write_text(f"{outcomes.total()} runs: {outcomes}\n")

    for name in ("faults", "corpus"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGVTALRM, give_up)
    limits.STEPS_PER_TURN, limits.QUESTIONS_PER_TURN, limits.TURNS = 50_000, 500, 200
    options = ["-max_len=100000", "-len_control=0", "-mutate_depth=2", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *options], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        given = Path(sys.argv[1])
        if given.is_file():
            print(trial(*parts(given.read_bytes()), Path(scratch)))
        else:
            fuzz(given, Path(scratch))
