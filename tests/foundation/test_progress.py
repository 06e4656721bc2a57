import io

import pytest
from rich.console import Console

from ablata.runtime import progress


def shown(monkeypatch, steps, terminal):
    screen = io.StringIO()
    monkeypatch.setattr(progress, "stderr", Console(file=screen, force_terminal=terminal, _environ={}))
    with progress.track("Reading", steps) as advance:
        for _ in range(steps):
            advance()
    return screen.getvalue()


def test_a_terminal_gets_a_bar(monkeypatch):
    assert "━" in shown(monkeypatch, 3, terminal=True)


def test_a_log_gets_plain_lines(monkeypatch):
    assert shown(monkeypatch, 3, terminal=False) == "Reading 3/3\n"


@pytest.mark.parametrize("terminal", [True, False])
def test_no_work_shows_nothing(monkeypatch, terminal):
    assert shown(monkeypatch, 0, terminal) == ""
