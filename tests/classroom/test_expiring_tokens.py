from types import SimpleNamespace

import pytest

from orangecontrib.tasteogram.classroom.pages import expiring_tokens
from orangecontrib.tasteogram.classroom.pages.expiring_tokens import ExpiringTokens


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000, monotonic=lambda: clock.now)
    monkeypatch.setattr(expiring_tokens, "time", clock)
    return clock


def test_a_token_expires_even_if_it_is_looked_at(clock):
    tokens = ExpiringTokens(60)
    token = tokens.give("Ana")
    clock.now += 59
    assert tokens.get(token) == "Ana"
    clock.now += 1
    assert tokens.get(token) is None


def test_the_oldest_token_makes_room(monkeypatch):
    monkeypatch.setattr(expiring_tokens, "MOST", 2)
    tokens = ExpiringTokens(60)
    given = [tokens.give(name) for name in ("Ana", "Bo", "Cene")]
    assert [tokens.get(token) for token in given] == [None, "Bo", "Cene"]
