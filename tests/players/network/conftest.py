import pytest

from moviesdsl.players.network import known


@pytest.fixture(autouse=True)
def nothing_learned(monkeypatch):
    monkeypatch.setattr(known, "_LEARNED", {})
