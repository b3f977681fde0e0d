"""Every scenario in the project, by being in a folder."""

import pytest
from helpers import ROOT

from moviesdsl.play.logs.scenario import run_scenario

SCENARIOS = sorted(
    path for folder in ("tests", "rulesets", "examples") for path in (ROOT / folder).rglob("*.yaml")
)


# Each of these checks and compiles a whole game again.
MARKED = [
    pytest.param(it, marks=[pytest.mark.slow] * (it.parent.name in ("house", "pitch")))
    for it in SCENARIOS
]


@pytest.mark.parametrize("path", MARKED, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_scenario(path):
    verdict = run_scenario(path)
    assert verdict.ok, str(verdict)
